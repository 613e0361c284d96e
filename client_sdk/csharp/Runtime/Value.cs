#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using static Wits.Native;

namespace Wits
{
    /// <summary>A place, in the game's own units and axes.</summary>
    public readonly struct Position
    {
        public Position(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public float X { get; }
        public float Y { get; }
        public float Z { get; }

        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}, {Z}]");
    }

    public enum ValueKind
    {
        Nothing = WITS_NOTHING,
        Bool = WITS_BOOL,
        Number = WITS_NUMBER,
        Text = WITS_TEXT,
        Entities = WITS_ENTITIES,
        Position = WITS_POSITION,
    }

    /// <summary>
    /// Anything that a fact or a parameter can be. The default is nothing, which clears a fact.
    /// Reading it as another kind than its own throws InvalidOperationException.
    /// </summary>
    public readonly struct Value
    {
        private const ulong MostExact = 1UL << 53;

        private readonly double number;
        private readonly Position position;
        private readonly object? reference; // The text or the entities.

        private Value(ValueKind kind, double number = 0, Position position = default, object? reference = null)
        {
            Kind = kind;
            this.number = number;
            this.position = position;
            this.reference = reference;
        }

        public ValueKind Kind { get; }

        public bool Bool => As(ValueKind.Bool).number != 0;
        public double Number => As(ValueKind.Number).number;
        public string Text => (string)As(ValueKind.Text).reference!;
        public IReadOnlyList<ulong> Entities => (ulong[])As(ValueKind.Entities).reference!;
        public Position Position => As(ValueKind.Position).position;

        /// <summary>One entity, which travels as a number or as decimal text.</summary>
        public ulong Entity => Kind == ValueKind.Text
            ? ulong.Parse(Text, NumberStyles.None, CultureInfo.InvariantCulture)
            : checked((ulong)Number);

        public static implicit operator Value(bool flag) => new Value(ValueKind.Bool, flag ? 1 : 0);
        public static implicit operator Value(double number) => new Value(ValueKind.Number, number);
        public static implicit operator Value(Position at) => new Value(ValueKind.Position, position: at);

        /// <summary>One entity, or a whole number.</summary>
        public static implicit operator Value(ulong id) =>
            id <= MostExact ? (Value)(double)id : id.ToString(CultureInfo.InvariantCulture);

        /// <summary>A symbol. Null is nothing.</summary>
        public static implicit operator Value(string? text) =>
            text == null ? default : new Value(ValueKind.Text, reference: text);

        /// <summary>Entities, which keep their order. Null is nothing.</summary>
        public static implicit operator Value(ulong[]? ids) =>
            ids == null ? default : new Value(ValueKind.Entities, reference: ids);

        public override string ToString() => Kind switch
        {
            ValueKind.Bool => Bool ? "true" : "false",
            ValueKind.Number => Number.ToString(CultureInfo.InvariantCulture),
            ValueKind.Text => Text,
            ValueKind.Entities => $"[{string.Join(", ", Entities)}]",
            ValueKind.Position => Position.ToString(),
            _ => "none",
        };

        internal unsafe wits_value ToNative(Scratch scratch)
        {
            var value = new wits_value { kind = (int)Kind, flag = number != 0 ? 1 : 0, number = number };
            if (Kind == ValueKind.Position) wits_make_position(position.X, position.Y, position.Z, &value);
            if (reference is string text) value.text = scratch.Text(text);
            if (reference is ulong[] ids)
            {
                value.entities = scratch.Copy<ulong>(ids);
                value.entity_count = (nuint)ids.Length;
            }
            return value;
        }

        internal static unsafe Value FromNative(wits_value* value)
        {
            switch (value->kind)
            {
                case WITS_BOOL:
                    return value->flag != 0;
                case WITS_NUMBER:
                    return value->number;
                case WITS_TEXT:
                    return Lent.Text(value->text);
                case WITS_ENTITIES:
                    return new ReadOnlySpan<ulong>(value->entities, (int)value->entity_count).ToArray();
                case WITS_POSITION:
                    wits_position at;
                    wits_read_position(value, &at);
                    return new Position(at.x, at.y, at.z);
                default:
                    return default;
            }
        }

        private Value As(ValueKind kind) =>
            Kind == kind ? this : throw new InvalidOperationException($"the value is {Kind}, not {kind}");
    }

    /// <summary>A fact of an event. The pair ("victim", 7) converts to one.</summary>
    public readonly struct NamedValue
    {
        public NamedValue(string name, Value value) => (Name, Value) = (name, value);

        public string Name { get; }
        public Value Value { get; }

        public static implicit operator NamedValue((string Name, Value Value) pair) =>
            new NamedValue(pair.Name, pair.Value);
    }
}
