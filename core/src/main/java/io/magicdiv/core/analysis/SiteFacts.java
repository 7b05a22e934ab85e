package io.magicdiv.core.analysis;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.Interval;
import io.magicdiv.core.arithmetic.Operator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** What is known of one division and its operands. */
public final class SiteFacts {
  private final MethodFacts method;
  private final Value result;
  private final Value dividend;
  private final Value divisor;
  private @Nullable SiteFacts partner;
  private boolean followsPartner;

  SiteFacts(MethodFacts method, Value result) {
    this.method = method;
    this.result = result;
    this.dividend = result.operands.get(0);
    this.divisor = result.operands.get(1);
  }

  /** Pairs this site with a later one in its block, if the two are a quotient and its remainder. */
  boolean pairWith(SiteFacts later) {
    boolean pairs =
        operation().complements(later.operation())
            && !isQuotedInNullMessages()
            && !later.isQuotedInNullMessages()
            && Equivalence.certain(method.budget, dividend, later.dividend)
            && Equivalence.certain(method.budget, divisor, later.divisor);
    if (pairs) {
      partner = later;
      later.partner = this;
      later.followsPartner = true;
    }
    return pairs;
  }

  public MethodFacts method() {
    return method;
  }

  public AbstractInsnNode instruction() {
    return requireNonNull(result.instruction);
  }

  public Operation operation() {
    return result.operation();
  }

  public Block block() {
    return result.block;
  }

  /** Returns the innermost loop around the site. */
  public @Nullable Loop loop() {
    return result.block.loop;
  }

  /** Returns the site in the same block that gives the other result for the same operands. */
  public @Nullable SiteFacts partner() {
    return partner;
  }

  public boolean followsPartner() {
    return followsPartner;
  }

  public Interval dividendRange() {
    return Ranges.of(dividend, block(), method.budget);
  }

  public Interval divisorRange() {
    return Ranges.of(divisor, block(), method.budget);
  }

  /** Returns the divisor if it is a literal, perhaps one that is held in a local or widened. */
  public @Nullable Long literalDivisor() {
    Value source = divisor.source();
    Value literal = source.is(Operator.CONVERT) ? source.operand(0) : source;
    return literal.kind == Value.Kind.CONSTANT ? source.type().wrap(literal.constant) : null;
  }

  /** Returns whether the divisor is a static final field, which the JIT treats as a literal. */
  public boolean hasJitConstantDivisor() {
    Value source = divisor.source();
    Value read = source.is(Operator.CONVERT) ? source.operand(0) : source;
    return read.kind == Value.Kind.FIELD
        && method.owner.declaresWith(read.field(), Opcodes.ACC_STATIC | Opcodes.ACC_FINAL);
  }

  /** Returns the divisor as computed in front of a loop, or null if that cannot be done. */
  public @Nullable Expr divisorBefore(Loop loop) {
    return method.before(loop).invariant(divisor);
  }

  public boolean isDivisorInvariant(Loop loop) {
    return method.body(loop).isInvariant(divisor);
  }

  public boolean isDividendInvariant(Loop loop) {
    return method.body(loop).isInvariant(dividend);
  }

  /**
   * Returns whether the divisor is computed from, or looked up by, something that each trip moves.
   */
  public boolean divisorFollowsTrips(Loop loop) {
    return method.body(loop).followsTrips(divisor);
  }

  /** Returns whether each trip's operands wait for an earlier trip's result. */
  public boolean isCarried(Loop loop) {
    LoopBody body = method.body(loop);
    Set<Value> needed = body.dependencies(dividend);
    needed.addAll(body.dependencies(divisor));
    return needed.contains(result) || partner != null && needed.contains(partner.result);
  }

  /** Returns whether the result is itself what the next trip starts from, as in h = f(h) % m. */
  public boolean feedsBackDirectly() {
    return isKept(result);
  }

  private static boolean isKept(Value value) {
    for (Value user : value.users) {
      boolean stored = user.kind == Value.Kind.FIELD_STORE || user.kind == Value.Kind.ELEMENT_STORE;
      if (stored || user.kind == Value.Kind.MERGE || user.is(Operator.CONVERT) && isKept(user)) {
        return true;
      }
    }
    return false;
  }

  public boolean dividesCounter(Loop loop) {
    Counter counter = method.body(loop).counter();
    return counter != null && counter.variable() == dividend.source();
  }

  public boolean dividesProduct() {
    return dividend.source().is(Operator.MULTIPLY);
  }

  /** Returns whether the result is a remainder whose only use is a comparison with zero. */
  public boolean isZeroTest() {
    if (!operation().remainder() || partner != null) {
      return false;
    }
    // Only adjacent instructions count: a value that is stored anywhere must be the true one.
    List<AbstractInsnNode> code = block().instructions;
    method.budget.spend(code.size() / 16);
    int next = code.indexOf(instruction()) + 1;
    if (next + 2 < code.size()
        && code.get(next).getOpcode() == Opcodes.LCONST_0
        && code.get(next + 1).getOpcode() == Opcodes.LCMP) {
      next += 2;
    }
    int test = next < code.size() ? code.get(next).getOpcode() : Opcodes.NOP;
    return test == Opcodes.IFEQ || test == Opcodes.IFNE;
  }

  /** Returns the loop's shape if C2 could vectorise it with this division replaced. */
  public @Nullable VectorShape vectorShape(Loop loop) {
    LoopBody body = method.body(loop);
    Counter counter = body.counter();
    Set<Value> site = partner == null ? Set.of(result) : Set.of(result, partner.result);
    return counter == null ? null : VectorShapeFinder.find(body, counter, site);
  }

  /** Returns whether the loop only stores this quotient of each signed byte or short element. */
  public boolean dividesSmallElements(Loop loop) {
    LoopBody body = method.body(loop);
    Counter counter = body.counter();
    return counter != null && VectorShapeFinder.dividesSmallElements(body, counter, result);
  }

  /** Returns the loop as a map over arrays with this division in it, or null if it is none. */
  public @Nullable ArrayMap arrayMap(Loop loop) {
    LoopBody body = method.body(loop);
    Counter counter = body.counter();
    return counter == null
        ? null
        : new ArrayMapFinder(body, method.before(loop), counter, result)
            .find(method.carriedLocals(loop));
  }

  /**
   * Returns whether a NullPointerException could quote this call: its message spells out the index
   * of a null array element, and the index of an {@code int[]} element within that.
   */
  public boolean isQuotedInNullMessages() {
    return operation().isCall() && isQuotedIndex(result);
  }

  private static boolean isQuotedIndex(Value value) {
    for (Value user : value.users) {
      boolean index =
          user.kind == Value.Kind.ELEMENT && user.operands.get(1).kind != Value.Kind.LOAD;
      if (index
          && (user.opcode() == Opcodes.AALOAD
              || user.opcode() == Opcodes.IALOAD && isQuotedIndex(user))) {
        return true;
      }
    }
    return false;
  }

  /** Returns where the divisor comes from, in words. */
  public String divisorOrigin() {
    Long literal = literalDivisor();
    if (literal != null) {
      return "literal " + literal;
    }
    Value value =
        divisor.source().is(Operator.CONVERT) ? divisor.source().operands.get(0) : divisor;
    Value source = value.source();
    if (source.kind == Value.Kind.PARAMETER) {
      return "argument";
    } else if (value.kind == Value.Kind.LOAD) {
      return "local";
    }
    return switch (source.kind) {
      case FIELD -> (source.operands.isEmpty() ? "static field " : "field ") + source.field().name;
      case LENGTH -> "length";
      case ELEMENT -> "array element";
      case CALL -> "call result";
      default -> "expression";
    };
  }
}
