package cdclab.lab.saved;

import java.util.List;

/**
 * Steps that were rewound.
 *
 * @param parent the future that it branches off, counted from 1; zero for the history
 * @param afterStep how many steps, from the new lab on, it shares with its parent
 */
public record SavedFuture(int parent, int afterStep, List<SavedStep> steps) {}
