// The calls that describe a tick. None allocates on the managed heap.
#nullable enable
using System;
using System.Runtime.InteropServices;
using static Wits.Native;

namespace Wits
{
    /// <summary>Stands for a fact's name, in the client that made it.</summary>
    public readonly struct Fact
    {
        internal readonly Client? Owner;
        internal readonly uint Index;

        internal Fact(Client owner, uint index) => (Owner, Index) = (owner, index);
    }

    /// <summary>Stands for a symbol, in the client that made it.</summary>
    public readonly struct Symbol
    {
        internal readonly Client? Owner;
        internal readonly uint Index;

        internal Symbol(Client owner, uint index) => (Owner, Index) = (owner, index);
    }

    /// <summary>How an order or a line ended.</summary>
    public enum Outcome
    {
        Done = WITS_DONE,
        Failed = WITS_FAILED,
    }

    public sealed unsafe partial class Client
    {
        /// <summary>Costs a hash lookup, so keep the result.</summary>
        public Fact FactNamed(string name)
        {
            using (scratch) return new Fact(this, Made(wits_fact_named(handle, scratch.Text(name))));
        }

        /// <summary>Costs a hash lookup, so keep the result.</summary>
        public Symbol SymbolNamed(string name)
        {
            using (scratch) return new Symbol(this, Made(wits_symbol_named(handle, scratch.Text(name))));
        }

        /// <summary>Introduces an entity, or changes its archetype. The game chooses ids, and zero is none.</summary>
        public void AddEntity(ulong id, string archetype)
        {
            using (scratch) Check(wits_add_entity(handle, id, scratch.Text(archetype)));
        }

        /// <summary>An empty name leaves the group.</summary>
        public void SetGroup(ulong id, string group)
        {
            using (scratch) Check(wits_set_group(handle, id, scratch.Text(group)));
        }

        public void Remove(ulong id) => Check(wits_remove(handle, id));

        /// <summary>A fact keeps its value until it is set again. One that does not fit the pack is a notice.</summary>
        public void SetNumber(ulong id, Fact fact, float value) =>
            Check(wits_set_number(handle, id, IndexOf(fact), value));

        public void SetBool(ulong id, Fact fact, bool value) =>
            Check(wits_set_bool(handle, id, IndexOf(fact), value ? 1 : 0));

        public void SetSymbol(ulong id, Fact fact, Symbol value)
        {
            if (value.Owner != this) throw new ArgumentException("the symbol is not from this client's SymbolNamed");
            Check(wits_set_symbol(handle, id, IndexOf(fact), value.Index));
        }

        public void SetEntity(ulong id, Fact fact, ulong value) =>
            Check(wits_set_entity(handle, id, IndexOf(fact), value));

        public void SetPosition(ulong id, Fact fact, float x, float y, float z) =>
            Check(wits_set_position(handle, id, IndexOf(fact), x, y, z));

        /// <summary>They keep their order.</summary>
        public void SetEntities(ulong id, Fact fact, ReadOnlySpan<ulong> entities)
        {
            fixed (ulong* first = &MemoryMarshal.GetReference(entities))
            {
                var value = new wits_value
                {
                    kind = WITS_ENTITIES,
                    entities = first,
                    entity_count = (nuint)entities.Length,
                };
                Check(wits_set_value(handle, id, IndexOf(fact), &value));
            }
        }

        /// <summary>Slower, but takes anything. `default` clears the fact.</summary>
        public void SetValue(ulong id, Fact fact, Value value)
        {
            using (scratch)
            {
                wits_value native = value.ToNative(scratch);
                Check(wits_set_value(handle, id, IndexOf(fact), &native));
            }
        }

        public void SetWorld(Fact fact, Value value)
        {
            using (scratch)
            {
                wits_value native = value.ToNative(scratch);
                Check(wits_set_world(handle, IndexOf(fact), &native));
            }
        }

        /// <summary>
        /// Something that happened to an entity. Its name is the concept to speak, and with `interrupt`
        /// that cuts a line of equal priority too.
        /// </summary>
        public void AddEvent(ulong id, string name, ReadOnlySpan<NamedValue> facts = default, bool interrupt = false)
        {
            uint flags = interrupt ? (uint)WITS_INTERRUPT : 0;
            using (scratch)
                Check(wits_add_event(handle, id, scratch.Text(name), scratch.Facts(facts), (nuint)facts.Length, flags));
        }

        public void ReportOrder(ulong id, uint order, Outcome outcome = Outcome.Done) =>
            Check(wits_report_order(handle, id, order, (int)outcome));

        public void ReportLine(ulong id, uint line, Outcome outcome = Outcome.Done) =>
            Check(wits_report_line(handle, id, line, (int)outcome));

        /// <summary>Writes dialogue memory. Zero is the world for `id`, and for ever for `seconds`.</summary>
        public void AddContext(ulong id, string name, Value value, double seconds = 0)
        {
            using (scratch)
            {
                wits_value native = value.ToNative(scratch);
                Check(wits_add_context(handle, id, scratch.Text(name), &native, seconds));
            }
        }

        /// <summary>Asks an arena for a spawn point, as soon as it has room.</summary>
        public void RequestSpawn(ulong id, string arena, string archetype, string group = "")
        {
            using (scratch)
                Check(wits_request_spawn(handle, id, scratch.Text(arena), scratch.Text(archetype), scratch.Text(group)));
        }

        /// <summary>
        /// Asks why an entity does what it does in this tick, and why the option or rule `whyNot` does
        /// not win. The answer comes with the tick's decisions.
        /// </summary>
        public void Explain(ulong id, string? whyNot = null)
        {
            using (scratch) Check(wits_explain(handle, id, scratch.Text(whyNot)));
        }

        private uint IndexOf(Fact fact) =>
            fact.Owner == this ? fact.Index : throw new ArgumentException("the fact is not from this client's FactNamed");

        private uint Made(uint index) => index != 0 ? index : throw new ArgumentException(Error);
    }
}
