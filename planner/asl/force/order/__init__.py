"""The subproblem of the decomposition: the paths and the order of moving within one turn."""
