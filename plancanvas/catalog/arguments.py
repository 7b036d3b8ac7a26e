"""Gathers an HTTP operation's inputs into one schema, remembering where in the request each belongs."""

from typing import Any

from plancanvas.catalog.bodies import Fields


class Arguments:
    def __init__(self) -> None:
        self.slots: dict[str, dict[str, Any]] = {}
        self._properties: dict[str, Any] = {}
        self._required: list[str] = []
        self._rules: dict[str, Any] = {"additionalProperties": False}

    def add(self, schema: Any, slot: dict[str, Any], *, required: bool) -> str:
        """Returns the argument's name: its own or, if that is taken, with its place in front."""
        own = slot.get("name") or "body"
        name = own if own not in self.slots else f"{'body' if slot['place'] == 'field' else slot['place']}_{own}"
        while name in self.slots:
            name += "_"
        self._properties[name], self.slots[name] = schema, slot
        self._required += [name] * required
        return name

    def add_fields(self, fields: Fields, encodings: dict[str, dict[str, Any]], *, required: bool) -> dict[str, str]:
        """Returns the argument's name for each field. An optional body needs its fields only once it has one."""
        offered = fields.everything()
        names = {
            name: self.add(
                offered[name],
                {"place": "field", "name": name} | encodings.get(name, {}),
                required=(required or bool(fields.choices)) and name in fields.required,
            )
            for name in sorted(offered, key=lambda name: name in self.slots)
        }
        needed = [names[name] for name in fields.required]
        if needed and not required and not fields.choices:
            needs = {name: [other for other in needed if other != name] for name in names.values()}
            self._rules["dependentRequired"] = {name: others for name, others in needs.items() if others}
        self._rules |= _choices(fields, names, offered) | {"additionalProperties": fields.others}
        return names

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": self._properties, "required": self._required} | self._rules


def _choices(fields: Fields, names: dict[str, str], offered: dict[str, Any]) -> dict[str, Any]:
    def demands(option: Fields) -> dict[str, Any]:
        narrower = {names[name]: schema for name, schema in option.properties.items() if schema != offered[name]}
        own = {"properties": narrower, "required": [names[name] for name in option.required]}
        return {key: value for key, value in own.items() if value} | _choices(option, names, offered)

    rules = [{"anyOf": [demands(option) for option in options]} for options in fields.choices]
    return {"allOf": rules} if len(rules) > 1 else rules[0] if rules else {}
