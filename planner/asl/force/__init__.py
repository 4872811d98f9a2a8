"""A plan for a whole force, by logic-based Benders decomposition with large neighbourhood search.

`direct` drafts a plan for the `problem` without the solver. The master problem (`model`) says who goes where in each
turn. The subproblem (`order`) finds the paths and the order of moving, and sends back cuts. `search` runs the two in
turn, within the `bounds`.
"""
