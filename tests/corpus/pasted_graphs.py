"""Searches of graphs with conventions of their own, as edits of the course's search."""

SIGNATURE, STEPS = "(successors, start, goal, h):", "child, cost in successors(state)"
H, FOUND, NONE = "h(child, goal)", "return path_to(goal, parent)", "    return None"
OWN = "ROADS = {'A': [('B', 2)], 'B': []}\nAHEAD = {'A': 9, 'B': 0}\ndef search"
IN_GLOBALS = ("course", "def search", OWN, SIGNATURE, "(start, goal):", H, "AHEAD[child]")
IN_GLOBALS += ("successors(state)", "ROADS[state]")
GIVEN = ("course", "(successors,", "(graph,", "successors(state)", "graph[state]")
UNPRICED = (*GIVEN, "child, cost in", "child in", "+ cost", "+ 1")
ALL_WAYS = (
    *IN_GLOBALS,
    "if state in closed:",
    "if False:",
    "child_g < best_g",
    "child_g <= best_g",
)
NO_GOAL = (*GIVEN, "start, goal, h)", "start)", "state == goal", "False", H, "0")

RIGHT = {
    "lists of neighbours": ("(adjacency,", *UNPRICED),
    "sets of neighbours": ("(adjacency sets,", *UNPRICED, "graph[state]", "graph[state] - closed"),
    "dict of dicts": ("(graph, start, goal, h)", *GIVEN, "graph[state]", "graph[state].items()"),
    "the cost comes first": ("costs first", *GIVEN, "child, cost in", "cost, child in"),
    "a graph and a table of h in globals": ("AHEAD is the h table", *IN_GLOBALS),
    "a table of h, oddly named": ("h table", *GIVEN, "goal, h)", "goal, tips)", H, "tips[child]"),
    "an h that knows only its own graph": (
        "estimate is the h",
        *IN_GLOBALS,
        "AHEAD[child]",
        "estimate(child)",
        "def path_to",
        "def estimate(n):\n    return {'S': 9, 'A': 9, 'B': 9, 'G': 0}.get(n, 0)\ndef path_to",
    ),
    "places in degrees": (
        "AHEAD is the degrees",
        *IN_GLOBALS,
        "{'A': 9, 'B': 0}",
        "{'A': (60.17, 24.94), 'B': (60.2, 24.9)}",
        "AHEAD[child]",
        "111 * abs(AHEAD[child][0] - AHEAD[goal][0])",
    ),
    "names of one letter, printed": (
        "letters; it prints the path",
        *GIVEN,
        FOUND,
        "return print(f'From {start} to {goal}:', ' -> '.join(path_to(goal, parent)))",
        NONE,
        "    print('There is no way from ' + start + ' to ' + goal)",
    ),
    "a message that needs names": ("letters", *GIVEN, NONE, "    return 'No way to ' + goal"),
    "names run together": ("letters", *GIVEN, FOUND, "return ''.join(path_to(goal, parent))"),
    "a matrix": (
        "(matrix, start, goal, h); states are numbers",
        *GIVEN,
        "graph[state]",
        "[(n, graph[state][n]) for n in range(len(graph)) if graph[state][n] > 0]",
    ),
    "a list of two-way edges": (
        "both ways",
        *GIVEN,
        "graph[state]",
        "[(b if a == state else a, c) for a, b, c in graph if state in (a, b)]",
    ),
    "functions for everything": (
        "(start, is goal, neighbours, price)",
        "course",
        SIGNATURE,
        "(start, is_goal, neighbours, distance):",
        "state == goal",
        "is_goal(state)",
        "path_to(goal,",
        "path_to(state,",
        STEPS,
        "child in neighbours(state)",
        "+ cost",
        "+ distance(state, child)",
        H,
        "0",
    ),
    "the cost to every state": (
        "(edges, start); it returns the length",
        *NO_GOAL,
        NONE,
        "    return best_g",
    ),
    "a list of costs that looks like a path": (
        "numbers; it returns the length",
        *NO_GOAL,
        NONE,
        "    return [best_g.get(n, inf) for n in range(len(graph))]",
    ),
    "costs and parents, by long names": (
        "states are words",
        *NO_GOAL,
        "def search",
        "TOWNS = {'Ely': [('Rye', 2)], 'Rye': []}\ndef search",
        NONE,
        "    return {n: best_g.get(n, inf) for n in graph}, parent",
    ),
    "an infinity of its own": (
        "it returns the length",
        *NO_GOAL,
        NONE,
        "    far = 1 + len(graph) * max([1] + [c for n in graph for _, c in graph[n]])\n"
        "    return {n: best_g.get(n, far) for n in graph}",
    ),
    "edges that are dicts": (
        "an edge is a dict of to and km",
        *GIVEN,
        "graph[state]",
        "[(road['to'], road['km']) for road in graph[state]]",
    ),
    "attributes, as networkx has them": (
        "an edge is a dict of weight",
        *GIVEN,
        "graph[state]",
        "[(n, about['weight']) for n, about in graph[state].items()]",
    ),
    "a list of dicts": (
        "(edge list,",
        *GIVEN,
        "graph[state]",
        "[(e['to'], e['cost']) for e in graph if e['from'] == state]",
    ),
    "x, y and cost in one": (
        "flat edges",
        *GIVEN,
        "graph[state]",
        "[((x, y), c) for x, y, c in graph[state]]",
    ),
    "pairs, which leave out a lone state": (
        "(pairs,",
        *GIVEN,
        "graph[state]",
        "steps[state]",
        "    ties =",
        "    steps = {end: [] for pair in graph for end in pair}\n"
        "    for a, b in graph: steps[a].append((b, 1))\n    ties =",
    ),
    "costs in lists of their own": (
        "price lists",
        *GIVEN,
        "(graph,",
        "(graph, costs,",
        "graph[state]",
        "[(graph[state][i], costs[state][i] + 0) for i in range(len(graph[state]))]",
    ),
    "a matrix with inf for no edge": (
        "inf in the matrix is no edge",
        *GIVEN,
        "graph[state]",
        "[(n, graph[state][n]) for n in range(len(graph)) if graph[state][n] != inf]",
    ),
    "ends that are named in its code": (
        "the start is 'A'; the goal is 'B'",
        *IN_GLOBALS,
        "(start, goal):",
        "():\n    start, goal = 'A', 'B'",
    ),
    "a goal that is not set yet": (
        "the global goal is the goal",
        *IN_GLOBALS,
        "(start, goal):",
        "(start):",
    ),
    "inf, beside half a path": (
        "item [1]",
        *GIVEN,
        FOUND,
        "return best_g[goal], path_to(goal, parent)",
        NONE,
        "    return inf, [goal]",
    ),
    "its cost follows its goal, and it prints each step": (
        "(edges,",
        *GIVEN,
        FOUND,
        "path = path_to(goal, parent); [print(a, '->', b) for a, b in zip(path, path[1:])]\n"
        "            return [*path, best_g[goal]]",
    ),
    "it exits": ("(edges,", *GIVEN, NONE, "    import sys; sys.exit('no way')"),
    "the bare start": (
        "(edges,",
        *GIVEN,
        "    ties =",
        "    if start == goal: return start\n    ties =",
    ),
    "it prints each way that it finds": (
        "it prints the path",
        *IN_GLOBALS,
        FOUND,
        "return print('Best:', path_to(goal, parent))",
        "parent[child] = state",
        "parent[child] = state; goal not in parent or best_g[goal] < child_g or first(child)",
        "    while frontier:",
        "    told = []\n    def first(s):\n"
        "        if not told: told.append(print('First:', path_to(goal, parent)))\n"
        "    while frontier:",
    ),
    "it expands every equal way": ("ROADS is the edges", *ALL_WAYS),
    "its own h is too high": ("AHEAD is the h table", *IN_GLOBALS, "'A': 9", "'A': 3"),
    "its states, and then its edges": (
        "(nodes, edges,",
        *GIVEN,
        "(graph,",
        "(places, graph,",
        "graph[state]",
        "graph.get(state)",
        "{start: 0},",
        "{s: 0 if s == start else inf for s in places},",
    ),
    "functions named as if they were not": (
        "(start, is goal, successors, h)",
        "course",
        SIGNATURE,
        "(start, finish_line, next_moves, h):",
        "state == goal",
        "finish_line(state)",
        "path_to(goal,",
        "path_to(state,",
        "successors(state)",
        "next_moves(state)",
        H,
        "h(child)",
    ),
    "nodes that compare only to nodes": (
        "(edges,",
        *GIVEN,
        FOUND,
        "return [Node(state) for state in path_to(goal, parent)]",
        "def path_to",
        "class Node:\n    def __init__(self, name): self.name = name\n"
        "    def __eq__(self, other): return self.name == other.name\n"
        "    def __hash__(self): return hash(self.name)\ndef path_to",
    ),
    "a count of rounds, and then the cost": (
        "item [1]",
        *GIVEN,
        FOUND,
        "return len(path_to(goal, parent)), best_g[goal]",
    ),
    "slow, but sure": (
        "(edges,",
        *GIVEN,
        "        closed.add(state)",
        "        closed.add(state); sum(1 for a in closed for b in closed)",
    ),
}

# name: (causes, style, edits...)
WRONG = {
    "every way is kept, in globals": (
        ["overwritten"],
        *IN_GLOBALS,
        "child_g < best_g.get(child, inf)",
        "child not in closed",
    ),
    "a misspelt name, on every call": (["unknown_name"], *GIVEN, "parent[child]", "parents[child]"),
    "its own graph leaves out a dead end": (
        ["no_entry"],
        *IN_GLOBALS,
        "[('B', 2)], 'B': []",
        "[('B', 2)], 'B': [('C', 1)]",
    ),
    "one dead end has an entry, and one has none": (
        ["no_entry"],
        *IN_GLOBALS,
        "[('B', 2)], 'B': []",
        "[('B', 2), ('C', 1)], 'B': []",
    ),
    "it cannot search its own graph": (
        ["crash"],
        *IN_GLOBALS,
        "AHEAD[child]",
        "0 * abs(child[0] - goal[0])",
    ),
    "its own names are too long for it": (
        ["crash"],
        *IN_GLOBALS,
        "{'A': [('B', 2)], 'B': []}",
        "{'Ely': [('Rye', 2)], 'Rye': []}",
        "[(0, next(ties), start)]",
        "[(0, next(ties), s) for s in (set(start) if isinstance(start, str) else [start])]",
    ),
    "it unpacks too few, on every call": (["crash"], *GIVEN, "_, _, state =", "_, state ="),
    "no steps at all, on its own graph too": (
        ["crash"],
        *IN_GLOBALS,
        "ROADS[state]",
        "(ROADS[state] if state in ROADS[state] else None)",
    ),
    "it steps back for ever": (
        ["endless"],
        *IN_GLOBALS,
        "if state in closed:",
        "if False:",
        FOUND,
        "found = path_to(goal, parent); continue",
        "child_g < best_g.get(child, inf)",
        "True",
        "parent[child] = state",
        "parent.setdefault(child, state)",
        "    while frontier:",
        "    found = None\n    while frontier:",
        NONE,
        "    return found",
    ),
    "a cheaper way is not queued": (
        ["stale_priority"],
        *GIVEN,
        "heappush(frontier",
        "any(child == e[-1] for e in frontier) or heappush(frontier",
    ),
    "greedy, with a table of h": (["greedy"], *IN_GLOBALS, "child_g + AHEAD", "AHEAD"),
    "the first of all paths": (
        ["same_cell"],
        *GIVEN,
        "if state == goal:",
        "if state == goal != start:",
        FOUND,
        "yield path_to(goal, parent)",
    ),
}

UNKNOWN = {
    "a function that gives a table of h": (
        *IN_GLOBALS,
        "AHEAD[child]",
        "(estimates(goal)[child] if frontier else 0)",
        "def path_to",
        "def estimates(to):\n    return {'S': 9, 'A': 9, 'B': 9, 'G': 0}\ndef path_to",
    ),
    "a goal of its own": (*GIVEN, "start, goal, h)", "start, h)", "def s", "goal = ...\ndef s"),
}
