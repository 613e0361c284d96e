"""Curvature projects for tests: saves them as its XML, and works out what they choose."""

import math
from dataclasses import dataclass, field
from xml.sax.saxutils import escape

part = dataclass(eq=False)  # Objects are shared by identity, as in the file.


@part
class Record:
    name: str
    least: float = 0
    most: float = 100
    values: list[str] | None = None
    prefab: str = "NoPrefab"


@part
class Consideration:
    record: Record | None
    origin: str = "PropertyOfSelf"
    bounds: tuple[float, ...] = ()
    key: str | None = None
    on_match: bool = True
    wrap: bool = False
    type: str = "Linear"
    slope: float = 1
    exponent: float = 1
    xshift: float = 0
    yshift: float = 0
    name: str = "A thought"


@part
class Behavior:
    name: str
    considerations: list[Consideration] = field(default_factory=list)
    weight: float = 1
    on_self: bool = False
    on_others: bool = True
    action: str = "Idle"
    payload: str | None = None


@part
class Archetype:
    name: str
    sets: list[list[Behavior]]


@part
class Agent:
    name: str
    archetype: Archetype | None  # None for a location.
    position: tuple[float, float] = (0, 0)
    properties: dict[Record, float | str] = field(default_factory=dict)


@part
class Project:
    records: list[Record]
    archetypes: list[Archetype]
    scenarios: dict[str, list[Agent]] = field(default_factory=dict)
    name: str = "Test Project"

    def xml(self) -> str:
        return Serializer().project(self)


class Serializer:
    """Writes an object in full where it is first used, and as a reference after that."""

    def __init__(self) -> None:
        self.ids: dict[object, int] = {}

    def element(self, tag: str, value: object, attributes: str = "") -> str:
        if value is None:
            return f'<{tag} i:nil="true" />\n'
        if isinstance(value, bool | int | float):
            return f"<{tag}>{str(value).lower()}</{tag}>\n"
        key = value if isinstance(value, str | Record | Behavior | Archetype) else object()
        if key in self.ids:
            return f'<{tag} z:Ref="{self.ids[key]}" i:nil="true" />\n'
        number = self.ids[key] = len(self.ids) + 2
        return f'<{tag} z:Id="{number}"{attributes}>{self.body(value)}</{tag}>\n'

    def body(self, value: object) -> str:
        if isinstance(value, str):
            return escape(value)
        if isinstance(value, list):
            return "\n" + "".join(self.element(*item) for item in value)
        if not isinstance(value, dict):
            value = getattr(self, type(value).__name__.lower())(value)
        return "\n" + "".join(
            f"<{tag}>{member[0]}</{tag}>\n"
            if isinstance(member, tuple)
            else self.element(tag, member)
            for tag, member in value.items()
        )

    # In these, a tuple is the name of an enumerator.

    def record(self, record: Record) -> dict:
        return {
            "Computed": record.prefab != "NoPrefab",
            "EnumerationValues": [("a:string", value) for value in record.values or []],
            "MaximumValue": record.most,
            "MinimumValue": record.least,
            "Parameters": ("ConfigurableRange" if record.values is None else "Enumeration",),
            "Prefab": (record.prefab,),
            "ReadableName": record.name,
        }

    def consideration(self, each: Consideration) -> dict:
        values = [{"ControllingParameter": {}, "Value": bound} for bound in each.bounds]
        if each.key is not None:
            values = [{"ControllingParameter": {"ScoreOnMatch": each.on_match}, "Key": each.key}]
        kind = "Numeric" if each.key is None else "Enumeration"
        return {
            "Curve": {
                "Exponent": each.exponent,
                "Slope": each.slope,
                "Type": (each.type,),
                "XShift": each.xshift,
                "YShift": each.yshift,
            },
            "Input": each.record and {"KBRecord": each.record, "Origin": (each.origin,)},
            "ParameterValues": [
                ("InputParameterValue", value, f' i:type="InputParameterValue{kind}"')
                for value in values
            ],
            "ReadableName": each.name,
            "WrapInput": each.wrap,
        }

    def behavior(self, behavior: Behavior) -> dict:
        return {
            "Action": (behavior.action,),
            "CanTargetOthers": behavior.on_others,
            "CanTargetSelf": behavior.on_self,
            "Considerations": [("Consideration", each) for each in behavior.considerations],
            "Payload": behavior.payload,
            "ReadableName": behavior.name,
            "Weight": behavior.weight,
        }

    def archetype(self, archetype: Archetype) -> dict:
        sets = [
            {"EnabledBehaviors": [("Behavior", each) for each in members], "ReadableName": "A set"}
            for members in archetype.sets
        ]
        return {
            "BehaviorSets": [("BehaviorSet", each) for each in sets],
            "ReadableName": archetype.name,
        }

    def agent(self, agent: Agent) -> dict:
        return {
            "AgentArchetype": agent.archetype,
            "Name": agent.name,
            "Position": {"a:x": agent.position[0], "a:y": agent.position[1]},
            "Properties": [
                ("a:KeyValue", {"a:Key": record, "a:Value": value})
                for record, value in agent.properties.items()
            ],
        }

    def project(self, project: Project) -> str:
        behaviors = [each for kind in project.archetypes for each in sum(kind.sets, [])]
        scenarios = [
            {
                "Agents": [("ScenarioAgent", each) for each in members if each.archetype],
                "Locations": [("ScenarioLocation", each) for each in members if not each.archetype],
                "ReadableName": name,
            }
            for name, members in project.scenarios.items()
        ]
        members = {
            "Archetypes": [("Archetype", each) for each in project.archetypes],
            "Behaviors": [("Behavior", each) for each in dict.fromkeys(behaviors)],
            "KB": {"Records": [("KnowledgeBase.Record", each) for each in project.records]},
            "ReadableName": project.name,
            "Scenarios": [("Scenario", each) for each in scenarios],
        }
        return (
            '<?xml version="1.0" encoding="utf-8"?>\n'
            '<Project xmlns:i="http://www.w3.org/2001/XMLSchema-instance" z:Id="1"'
            ' xmlns:a="http://schemas.microsoft.com/2003/10/Serialization/Arrays"'
            ' xmlns:z="http://schemas.microsoft.com/2003/10/Serialization/">'
            f"{self.body(members)}</Project>\n"
        )


def normalized(each: Consideration, agent: Agent, target: Agent, time: float) -> float:
    if each.record.prefab == "Distance":
        raw = math.dist(agent.position, target.position)
    elif each.record.prefab == "SimulationTime":
        raw = time
    else:
        raw = (target if each.origin == "PropertyOfTarget" else agent).properties[each.record]
    if each.key is not None:
        return float((raw == each.key) == each.on_match)
    low, high = {0: (0, 1), 1: (0, *each.bounds), 2: each.bounds}[len(each.bounds)]
    if low == high:
        return 0 if len(each.bounds) == 1 else math.nan
    if each.wrap:
        return math.fmod(raw, high) / high
    return (min(max(raw, low), high) - low) / (high - low)


def response(each: Consideration, x: float) -> float:
    m, k, b, d = each.slope, each.exponent, each.yshift, x - each.xshift
    formulas = {
        "Linear": lambda: m * d + b,
        "Polynomial": lambda: m * math.pow(d, k) + b,
        "Logistic": lambda: m / (1 + math.exp(-10 * k * (d - 0.5))) + b,
        "Logit": lambda: m * math.log(d / (1 - d)) / 5 + 0.5 + b,
        "Normal": lambda: m * math.exp(-30 * k * (d - 0.5) ** 2) + b,
        "Sine": lambda: 0.5 * m * math.sin(2 * math.pi * d) + 0.5 + b,
    }
    try:
        y = formulas[each.type]()
    except (ValueError, ZeroDivisionError):
        return 0
    return min(max(y, 0), 1) if math.isfinite(y) else 0


def ranking(
    agent: Agent, everyone: list[Agent], time: float
) -> list[tuple[float, Behavior, Agent]]:
    """Each behavior and target that scores above 0, the best first."""
    scored = []
    for behavior in dict.fromkeys(sum(agent.archetype.sets, [])):
        for target in everyone:
            score = behavior.weight * (behavior.on_self if target is agent else behavior.on_others)
            for each in behavior.considerations:
                y = response(each, normalized(each, agent, target, time))
                score *= y + (1 - y) * (1 - 1 / len(behavior.considerations)) * y
            if score > 0:
                scored.append((score, behavior, target))
    return sorted(scored, key=lambda entry: -entry[0])
