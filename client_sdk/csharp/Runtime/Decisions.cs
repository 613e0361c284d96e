#nullable enable
using System.Collections.Generic;
using static Wits.Native;

namespace Wits
{
    /// <summary>
    /// The answer to one tick. Keep one, and have Poll fill it again: a tick with nothing in it then
    /// allocates nothing. What the lists hold is the game's to keep.
    /// </summary>
    public sealed class Decisions
    {
        public double Time { get; private set; }

        /// <summary>Of the pack that decided.</summary>
        public string Revision { get; private set; } = "";

        /// <summary>By entity id.</summary>
        public List<Order> Orders { get; } = new List<Order>();

        /// <summary>In the order spoken.</summary>
        public List<Line> Lines { get; } = new List<Line>();

        public List<Spawn> Spawns { get; } = new List<Spawn>();
        public List<Notice> Notices { get; } = new List<Notice>();
        public List<Explanation> Explanations { get; } = new List<Explanation>();

        internal unsafe void Fill(wits_decisions* lent)
        {
            Time = lent->time;
            Revision = Lent.Text(lent->revision, Revision);
            Orders.Clear();
            for (nuint i = 0; i < lent->order_count; ++i) Orders.Add(new Order(lent->orders[i]));
            Lines.Clear();
            for (nuint i = 0; i < lent->line_count; ++i) Lines.Add(new Line(lent->lines[i]));
            Spawns.Clear();
            for (nuint i = 0; i < lent->spawn_count; ++i) Spawns.Add(new Spawn(lent->spawns[i]));
            Notices.Clear();
            for (nuint i = 0; i < lent->notice_count; ++i) Notices.Add(new Notice(lent->notices[i]));
            Explanations.Clear();
            for (nuint i = 0; i < lent->explanation_count; ++i)
                Explanations.Add(new Explanation(lent->explanations[i]));
        }
    }

    /// <summary>What an NPC is to do until its next order.</summary>
    public sealed class Order
    {
        internal unsafe Order(wits_order* lent)
        {
            Id = lent->id;
            Number = lent->order;
            State = Lent.Text(lent->state);
            Option = Lent.Text(lent->option);
            Job = Lent.Text(lent->job);
            Modifier = Lent.Text(lent->modifier);
            Target = lent->target;
            if (lent->at != null) At = new Position(lent->at->x, lent->at->y, lent->at->z);
            Score = lent->score;
            Params = Lent.Values(lent->@params, lent->param_count);
        }

        public ulong Id { get; }

        /// <summary>To report against.</summary>
        public uint Number { get; }

        public string State { get; }
        public string Option { get; }

        /// <summary>Empty means stop.</summary>
        public string Job { get; }

        public string Modifier { get; }

        /// <summary>Zero is nobody.</summary>
        public ulong Target { get; }

        /// <summary>A place, which stands in for the target.</summary>
        public Position? At { get; }

        public float Score { get; }
        public IReadOnlyDictionary<string, Value> Params { get; }
    }

    /// <summary>What an entity is to say. Times are in seconds.</summary>
    public sealed class Line
    {
        internal unsafe Line(wits_line* lent)
        {
            Id = lent->id;
            Number = lent->line;
            Concept = Lent.Text(lent->topic);
            Rule = Lent.Text(lent->rule);
            Type = Lent.Text(lent->type);
            Text = Lent.Text(lent->text);
            Key = Lent.Text(lent->key);
            Audio = Lent.Text(lent->audio);
            Seconds = lent->seconds;
            Cuts = lent->cuts;
            Args = Lent.Values(lent->args, lent->arg_count);
            Predelay = lent->predelay;
            Delay = lent->delay;
            WeaponDelay = lent->weapondelay;
            SoundLevel = Lent.Text(lent->soundlevel);
            NoScene = lent->noscene != 0;
            StopOnNonIdle = lent->stop_on_nonidle != 0;
            if (lent->fire != null) Fire = new Fire(lent->fire);
        }

        public ulong Id { get; }

        /// <summary>To report against.</summary>
        public uint Number { get; }

        public string Concept { get; }
        public string Rule { get; }
        public string Type { get; }
        public string Text { get; }

        /// <summary>Names the written line, in any language.</summary>
        public string Key { get; }

        public string Audio { get; }

        /// <summary>Its length, if the pack states one.</summary>
        public float Seconds { get; }

        /// <summary>The number of the speaker's running line, which is to stop; or zero.</summary>
        public uint Cuts { get; }

        /// <summary>The text that was filled in for each pair of braces.</summary>
        public IReadOnlyDictionary<string, Value> Args { get; }

        public float Predelay { get; }
        public float Delay { get; }
        public float WeaponDelay { get; }

        /// <summary>Empty for the game's default.</summary>
        public string SoundLevel { get; }

        public bool NoScene { get; }
        public bool StopOnNonIdle { get; }
        public Fire? Fire { get; }
    }

    /// <summary>An input that the game is to send to one of its own named entities.</summary>
    public sealed class Fire
    {
        internal unsafe Fire(wits_fire* lent)
        {
            Target = Lent.Text(lent->target);
            Input = Lent.Text(lent->input);
            Delay = lent->delay;
        }

        public string Target { get; }
        public string Input { get; }
        public float Delay { get; }
    }

    /// <summary>An entity for the game to create, at its own request or the pack's.</summary>
    public sealed class Spawn
    {
        internal unsafe Spawn(wits_spawn* lent)
        {
            Id = lent->id;
            Zone = Lent.Text(lent->zone);
            Point = Lent.Text(lent->point);
            Arena = Lent.Text(lent->arena);
            Archetype = Lent.Text(lent->archetype);
            Group = Lent.Text(lent->group);
        }

        public ulong Id { get; }
        public string Zone { get; }
        public string Point { get; }
        public string Arena { get; }
        public string Archetype { get; }
        public string Group { get; }
    }

    /// <summary>A fault in a tick. The rest of the tick was still decided.</summary>
    public sealed class Notice
    {
        internal unsafe Notice(wits_notice* lent)
        {
            Id = lent->id;
            Message = Lent.Text(lent->message);
        }

        public ulong Id { get; }
        public string Message { get; }
    }

    /// <summary>The answer to a <see cref="Client.Explain"/>.</summary>
    public sealed class Explanation
    {
        internal unsafe Explanation(wits_explanation* lent)
        {
            Id = lent->id;
            WhyNot = Lent.Text(lent->why_not);
            Text = Lent.Text(lent->text);
            Json = Lent.Text(lent->json);
            Error = Lent.Text(lent->error);
        }

        public ulong Id { get; }

        /// <summary>The option or rule that was asked about.</summary>
        public string WhyNot { get; }

        /// <summary>As `wits explain` prints it.</summary>
        public string Text { get; }

        /// <summary>As it does with --json.</summary>
        public string Json { get; }

        /// <summary>Empty, or else why both of those are.</summary>
        public string Error { get; }
    }
}
