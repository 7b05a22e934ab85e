package io.magicdiv.core.expr;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    if (operator == Operator.CONVERT && type == NumberType.INT && first.widenedInt() != null) {
      return requireNonNull(first.widenedInt());
    }
    boolean keepsFirst =
        operator == Operator.CONVERT ? first.type == type : last.isRightIdentityOf(operator);
    return keepsFirst ? first : new Expr(operator, type, List.copyOf(operands), 0, "");
  }

  /**
   * Returns the {@code int} that this {@code long} extends with its sign or with zeros, or null.
   */
  private @Nullable Expr widenedInt() {
    boolean masked = operator == Operator.AND && operands.get(1).equals(ofLong(0xFFFF_FFFFL));
    Expr cast = masked ? operands.get(0) : this;
    return type == NumberType.LONG
            && cast.operator == Operator.CONVERT
            && cast.operands.get(0).type == NumberType.INT
        ? cast.operands.get(0)
        : null;
  }

  private boolean isRightIdentityOf(Operator user) {
    if (!isConstant() || !type.isInteger()) {
      return false;
    }
    return user == Operator.MULTIPLY || user == Operator.DIVIDE
        ? bits == 1
        : bits == 0
            && (user == Operator.ADD
                || user == Operator.SUBTRACT
                || user == Operator.XOR
                || user == Operator.OR
                || user.isShift());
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

  /** Returns the number of operations, with a shared one counted once. */
  public int operationCount() {
    return Graphs.operationCount(List.of(this));
  }

  /** Returns this graph with nodes replaced. Replacing all inputs by constants evaluates it. */
  public Expr substitute(Map<Expr, Expr> replacements) {
    return new Substitution(replacements).apply(this);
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
