"""Small tools for plans of API calls."""

from plancanvas.domain.tools.tool import Tool


def calls(board):
    return [(step.tool, step.arguments) for step in board.steps]


def tool(name, /, effect, description="", required=(), gives=None, **fields):
    parameters = {"type": "object", "properties": fields, "required": list(required)}
    output = gives and {"type": "object", "properties": gives}
    return Tool(name=name, effect=effect, description=description, parameters=parameters, output_schema=output)


TEXT, TODAY = {"type": "string"}, {"environment": {"today": "2027-02-01"}}
TASK = tool("create_task", "write", "Create a task", ["text"], text=TEXT, due=TEXT, count={"type": "integer"})
READ = tool("read_file", "read", "Read a file", ["path"], {"content": TEXT}, path=TEXT)
MOVE = tool("move_file", "write", "Move a file", ["source", "destination"], source=TEXT, destination=TEXT)
