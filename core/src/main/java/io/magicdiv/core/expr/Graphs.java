package io.magicdiv.core.expr;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks over expression graphs that may share nodes. */
public final class Graphs {
  private Graphs() {}

  /** Returns every distinct node of the graphs, each after its operands. */
  public static Set<Expr> nodes(Collection<Expr> roots) {
    Set<Expr> nodes = new LinkedHashSet<>();
    for (Expr root : roots) {
      collect(root, nodes);
    }
    return nodes;
  }

  private static void collect(Expr node, Set<Expr> nodes) {
    if (!nodes.contains(node)) {
      for (Expr operand : node.operands()) {
        collect(operand, nodes);
      }
      nodes.add(node);
    }
  }

  /** Returns the nodes that the graphs use more than once, which deserve a variable. */
  public static Set<Expr> sharedNodes(List<Expr> roots) {
    List<Expr> uses = new ArrayList<>(roots);
    for (Expr node : nodes(roots)) {
      uses.addAll(node.operands());
    }
    Set<Expr> seen = new HashSet<>();
    Set<Expr> shared = new HashSet<>();
    for (Expr use : uses) {
      if (!seen.add(use) && !use.operands().isEmpty()) {
        shared.add(use);
      }
    }
    return shared;
  }

  /** Returns the nodes that are, or depend on, one of the sources; each after its operands. */
  public static Set<Expr> dependents(Collection<Expr> sources, Collection<Expr> roots) {
    Set<Expr> dependents = new LinkedHashSet<>();
    for (Expr node : nodes(roots)) {
      if (sources.contains(node) || !Collections.disjoint(dependents, node.operands())) {
        dependents.add(node);
      }
    }
    return dependents;
  }

  /** Returns the largest parts of the graphs that depend on some of the inputs and on no other. */
  public static Set<Expr> partsOver(Collection<Expr> inputs, List<Expr> roots) {
    Set<Expr> known = new HashSet<>(inputs);
    Set<Expr> kept = new LinkedHashSet<>();
    for (Expr node : nodes(roots)) {
      boolean isKnown = !node.operands().isEmpty();
      for (Expr operand : node.operands()) {
        isKnown &= operand.isConstant() || known.contains(operand);
      }
      if (isKnown) {
        known.add(node);
      } else {
        kept.addAll(node.operands());
      }
    }
    kept.addAll(roots);
    kept.retainAll(known);
    return kept;
  }

  static int operationCount(List<Expr> roots) {
    int count = 0;
    for (Expr node : nodes(roots)) {
      count += node.operands().isEmpty() ? 0 : 1;
    }
    return count;
  }
}
