package io.magicdiv.core.arithmetic;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node of an immutable, typed expression graph. Equal subgraphs are one value, computed once.
 *
 * <p>Operations on constants fold as the graph is built. So one definition of a sequence serves a
 * literal divisor, whose magic becomes a constant, and a run-time one, whose magic stays code.
 */
public final class Expr {
  private final Operator operator;
  private final NumberType type;
  private final List<Expr> operands;
  private final long bits;
  private final String name;
  private final int hash;

  private Expr(Operator operator, NumberType type, List<Expr> operands, long bits, String name) {
    this.operator = operator;
    this.type = type;
    this.operands = operands;
    this.bits = bits;
    this.name = name;
    this.hash = Objects.hash(operator.name(), type.name(), operands, bits, name);
  }

  public static Expr input(String name, NumberType type) {
    return new Expr(Operator.INPUT, type, List.of(), 0, name);
  }

  /** Returns an integer constant, or the floating-point constant that has these bits. */
  public static Expr constant(NumberType type, long bits) {
    return new Expr(Operator.CONSTANT, type, List.of(), type.wrap(bits), "");
  }

  public static Expr ofInt(int value) {
    return constant(NumberType.INT, value);
  }

  public static Expr ofLong(long value) {
    return constant(NumberType.LONG, value);
  }

  public static Expr ofFloat(float value) {
    return constant(NumberType.FLOAT, Float.floatToRawIntBits(value));
  }

  public static Expr ofDouble(double value) {
    return constant(NumberType.DOUBLE, Double.doubleToRawLongBits(value));
  }

  /** Returns the node for an operator of one or two operands, folded where possible. */
  public static Expr apply(Operator operator, NumberType type, List<Expr> operands) {
    Expr first = operands.get(0);
    Expr last = operands.get(operands.size() - 1);
    if (first.isConstant() && last.isConstant()) {
      return constant(type, Folding.fold(operator, type, first.type, first.bits, last.bits));
    }
    boolean keepsFirst =
        operator == Operator.CONVERT ? first.type == type : last.isRightIdentityOf(operator);
    return keepsFirst ? first : new Expr(operator, type, List.copyOf(operands), 0, "");
  }

  private boolean isRightIdentityOf(Operator user) {
    if (!isConstant() || !type.isInteger()) {
      return false;
    }
    return user == Operator.MULTIPLY || user == Operator.DIVIDE
        ? bits == 1
        : bits == 0 && (user == Operator.ADD || user == Operator.SUBTRACT || user.isShift());
  }

  public Operator operator() {
    return operator;
  }

  public NumberType type() {
    return type;
  }

  public List<Expr> operands() {
    return operands;
  }

  public boolean isConstant() {
    return operator == Operator.CONSTANT;
  }

  /** Returns a constant's value: sign-extended for an integer, else its raw bits. */
  public long bits() {
    return bits;
  }

  /** Returns an input's name. */
  public String name() {
    return name;
  }

  /** Returns {@code this operator right}, of this node's type. */
  public Expr with(Operator binary, Expr right) {
    return apply(binary, type, List.of(this, right));
  }

  public Expr plus(Expr right) {
    return with(Operator.ADD, right);
  }

  public Expr plus(long right) {
    return plus(constant(type, right));
  }

  public Expr minus(Expr right) {
    return with(Operator.SUBTRACT, right);
  }

  public Expr minus(long right) {
    return minus(constant(type, right));
  }

  public Expr times(Expr right) {
    return with(Operator.MULTIPLY, right);
  }

  public Expr over(Expr right) {
    return with(Operator.DIVIDE, right);
  }

  public Expr and(Expr right) {
    return with(Operator.AND, right);
  }

  public Expr and(long right) {
    return and(constant(type, right));
  }

  public Expr or(Expr right) {
    return with(Operator.OR, right);
  }

  public Expr xor(Expr right) {
    return with(Operator.XOR, right);
  }

  public Expr shl(Expr count) {
    return with(Operator.SHIFT_LEFT, count);
  }

  public Expr shl(int count) {
    return shl(ofInt(count));
  }

  public Expr shr(Expr count) {
    return with(Operator.SHIFT_RIGHT, count);
  }

  public Expr shr(int count) {
    return shr(ofInt(count));
  }

  public Expr ushr(Expr count) {
    return with(Operator.SHIFT_RIGHT_UNSIGNED, count);
  }

  public Expr ushr(int count) {
    return ushr(ofInt(count));
  }

  public Expr negate() {
    return unary(Operator.NEGATE, type);
  }

  /** Returns -1 if this integer is negative, else 0. */
  public Expr sign() {
    return shr(type.bits() - 1);
  }

  public Expr to(NumberType result) {
    return unary(Operator.CONVERT, result);
  }

  /** Returns this {@code int}, read as unsigned, in a {@code long}. */
  public Expr zeroExtend() {
    return to(NumberType.LONG).and(0xFFFF_FFFFL);
  }

  public Expr unary(Operator unary, NumberType result) {
    return apply(unary, result, List.of(this));
  }

  /** Returns every distinct node of the graphs, each after its operands. */
  public static Set<Expr> nodes(List<Expr> roots) {
    Set<Expr> nodes = new LinkedHashSet<>();
    for (Expr root : roots) {
      root.collect(nodes);
    }
    return nodes;
  }

  private void collect(Set<Expr> nodes) {
    if (!nodes.contains(this)) {
      for (Expr operand : operands) {
        operand.collect(nodes);
      }
      nodes.add(this);
    }
  }

  /** Returns the nodes that the graphs use more than once, which deserve a variable. */
  public static Set<Expr> sharedNodes(List<Expr> roots) {
    List<Expr> uses = new ArrayList<>(roots);
    for (Expr node : nodes(roots)) {
      uses.addAll(node.operands);
    }
    Set<Expr> seen = new HashSet<>();
    Set<Expr> shared = new HashSet<>();
    for (Expr use : uses) {
      if (!seen.add(use) && !use.operands.isEmpty()) {
        shared.add(use);
      }
    }
    return shared;
  }

  /** Returns the largest parts of the graphs that depend on some of the inputs and on no other. */
  public static Set<Expr> partsOver(Collection<Expr> inputs, List<Expr> roots) {
    Set<Expr> known = new HashSet<>(inputs);
    Set<Expr> kept = new LinkedHashSet<>();
    for (Expr node : nodes(roots)) {
      boolean isKnown = !node.operands.isEmpty();
      for (Expr operand : node.operands) {
        isKnown &= operand.isConstant() || known.contains(operand);
      }
      if (isKnown) {
        known.add(node);
      } else {
        kept.addAll(node.operands);
      }
    }
    kept.addAll(roots);
    kept.retainAll(known);
    return kept;
  }

  /** Returns the number of operations, with a shared one counted once. */
  public int operationCount() {
    int count = 0;
    for (Expr node : nodes(List.of(this))) {
      count += node.operands.isEmpty() ? 0 : 1;
    }
    return count;
  }

  /** Returns this graph with nodes replaced. Replacing all inputs by constants evaluates it. */
  public Expr substitute(Map<Expr, Expr> replacements) {
    Map<Expr, Expr> results = new HashMap<>(replacements);
    for (Expr node : nodes(List.of(this))) {
      if (!results.containsKey(node)) {
        List<Expr> replaced = new ArrayList<>();
        for (Expr operand : node.operands) {
          replaced.add(results.get(operand));
        }
        results.put(node, replaced.isEmpty() ? node : apply(node.operator, node.type, replaced));
      }
    }
    return requireNonNull(results.get(this));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || other instanceof Expr that
            && hash == that.hash
            && operator == that.operator
            && type == that.type
            && bits == that.bits
            && name.equals(that.name)
            && operands.equals(that.operands);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return JavaSource.expression(this);
  }
}
