package io.magicdiv.core.ssa;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** A method's reachable blocks, with their dominators and loops. */
final class ControlFlow {
  /** In reverse postorder: a block follows all its predecessors, other than a loop's latches. */
  final List<Block> blocks = new ArrayList<>();

  /** Outer loops come before the loops inside them. */
  final List<Loop> loops = new ArrayList<>();

  private final Budget budget;

  ControlFlow(MethodNode method, Budget budget) throws UnsupportedFlowException, AnalyzerException {
    this.budget = budget;
    List<Block> all = BlockBuilder.blocksOf(method, budget);
    order(all.get(0));
    for (Block block : all) {
      for (Block target : targets(block)) {
        if (block.order < 0 && target.order >= 0) {
          // The verifier checks dead code too, and it would lack the locals that we add.
          throw new UnsupportedFlowException("dead code enters live code");
        }
        target.predecessors.add(block);
      }
    }
    for (Block block : blocks) {
      findDominator(block);
    }
    numberDominatorTree();
    for (Block block : blocks) {
      findLoop(block);
    }
  }

  private static Set<Block> targets(Block block) {
    Set<Block> targets = new LinkedHashSet<>(block.successors);
    targets.addAll(block.handlers);
    return targets;
  }

  private void order(Block entry) {
    Set<Block> seen = new HashSet<>(List.of(entry));
    Deque<Block> path = new ArrayDeque<>(List.of(entry));
    Deque<Iterator<Block>> untried = new ArrayDeque<>(List.of(targets(entry).iterator()));
    while (!path.isEmpty()) {
      if (untried.element().hasNext()) {
        Block target = untried.element().next();
        if (seen.add(target)) {
          path.push(target);
          untried.push(targets(target).iterator());
        }
      } else {
        untried.pop();
        blocks.add(path.pop());
      }
    }
    Collections.reverse(blocks);
    for (int index = 0; index < blocks.size(); index++) {
      blocks.get(index).order = index;
    }
  }

  /** Forward edges decide dominance in a reducible graph, and {@link #findLoop} rejects others. */
  private void findDominator(Block block) {
    Block dominator = null;
    for (Block predecessor : block.predecessors) {
      if (predecessor.order < block.order) {
        dominator = dominator == null ? predecessor : commonDominator(dominator, predecessor);
      }
    }
    block.dominator = dominator;
  }

  private void numberDominatorTree() {
    for (int index = blocks.size() - 1; index > 0; index--) {
      Block block = blocks.get(index);
      Block dominator = requireNonNull(block.dominator);
      block.dominatorNumber = dominator.dominatedCount;
      dominator.dominatedCount += block.dominatedCount;
    }
    for (Block block : blocks.subList(1, blocks.size())) {
      block.dominatorNumber += requireNonNull(block.dominator).dominatorNumber;
    }
  }

  private Block commonDominator(Block first, Block second) {
    Block a = first;
    Block b = second;
    while (a != b) {
      budget.spend(1);
      if (a.order > b.order) {
        a = requireNonNull(a.dominator);
      } else {
        b = requireNonNull(b.dominator);
      }
    }
    return a;
  }

  private void findLoop(Block header) throws UnsupportedFlowException {
    Loop loop = new Loop(header);
    for (Block predecessor : header.predecessors) {
      if (predecessor.order >= header.order) {
        if (!header.dominates(predecessor)) {
          throw new UnsupportedFlowException("irreducible loop");
        }
        loop.latches.add(predecessor);
      }
    }
    if (loop.latches.isEmpty()) {
      return;
    }
    loop.blocks.add(header);
    Deque<Block> pending = new ArrayDeque<>(loop.latches);
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      budget.spend(1);
      if (loop.blocks.add(block)) {
        pending.addAll(block.predecessors);
      }
    }
    Loop parent = header.loop;
    if (parent != null) {
      loop.parent = parent;
      parent.isInnermost = false;
    }
    for (Block block : loop.blocks) {
      block.loop = loop;
      loop.writtenSlots.or(block.writtenSlots);
    }
    loops.add(loop);
  }
}
