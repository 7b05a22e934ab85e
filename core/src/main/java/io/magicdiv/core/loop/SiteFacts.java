package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.ssa.Equivalence;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.Ranges;
import io.magicdiv.core.ssa.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;

/** What is known of one division and its operands. */
public final class SiteFacts {
  private final MethodFacts method;
  private final Value result;
  private final Value dividend;
  private final Value divisor;
  private @Nullable SiteFacts partner;
  private boolean followsPartner;
  private @Nullable Interval dividendRange;

  SiteFacts(MethodFacts method, Value result) {
    this.method = method;
    this.result = result;
    this.dividend = result.operands().get(0);
    this.divisor = result.operands().get(1);
  }

  /** Pairs this site with a later one in its block, if the two are a quotient and its remainder. */
  boolean pairWith(SiteFacts later) {
    boolean pairs =
        operation().complements(later.operation())
            && !isQuotedInNullMessages()
            && !later.isQuotedInNullMessages()
            && Equivalence.certain(method.ssa().budget(), dividend, later.dividend)
            && Equivalence.certain(method.ssa().budget(), divisor, later.divisor);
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
    return requireNonNull(result.instruction());
  }

  public DivisionKind operation() {
    return result.operation();
  }

  /** Returns the class, the method and, if it is known, the line. */
  public String place() {
    AbstractInsnNode at = instruction();
    while (at != null && !(at instanceof LineNumberNode)) {
      at = at.getPrevious();
    }
    String name = method.ssa().owner().name().replace('/', '.') + "." + method.ssa().node().name;
    return at instanceof LineNumberNode number ? name + ":" + number.line : name;
  }

  /** Returns the division, with what is proved of its dividend. */
  public Division division() {
    return new Division(operation().rounding(), operation().type(), dividendRange());
  }

  public Block block() {
    return result.block();
  }

  /** Returns the innermost loop around the site. */
  public @Nullable Loop loop() {
    return result.block().loop();
  }

  /** Returns the site in the same block that gives the other result for the same operands. */
  public @Nullable SiteFacts partner() {
    return partner;
  }

  /**
   * Returns whether its loop seems to hold a reduction and another result, which might share a
   * value.
   */
  public boolean isBesideReduction() {
    return method.besideReductions.contains(instruction());
  }

  public boolean followsPartner() {
    return followsPartner;
  }

  public Interval dividendRange() {
    if (dividendRange == null) {
      dividendRange = Ranges.of(dividend, block(), method.ssa().budget());
    }
    return dividendRange;
  }

  public Interval divisorRange() {
    return Ranges.of(divisor, block(), method.ssa().budget());
  }

  /** Returns the divisor if it is a literal, perhaps one that is held in a local or widened. */
  public @Nullable Long literalDivisor() {
    Value source = divisor.source();
    Value literal = source.is(Operator.CONVERT) ? source.operand(0) : source;
    return literal.kind() == Value.Kind.CONSTANT ? source.type().wrap(literal.constant()) : null;
  }

  /** Returns whether the divisor is a static final field, which the JIT treats as a literal. */
  public boolean hasJitConstantDivisor() {
    Value source = divisor.source();
    Value read = source.is(Operator.CONVERT) ? source.operand(0) : source;
    return read.kind() == Value.Kind.FIELD
        && method.ssa().owner().declaresWith(read.field(), Opcodes.ACC_STATIC | Opcodes.ACC_FINAL);
  }

  /** Returns the divisor as computed in front of a loop, or null if that cannot be done. */
  public @Nullable Guess divisorBefore(Loop loop) {
    Expr early = method.before(loop).invariant(divisor);
    return early == null ? null : new Guess(early, method.before(loop));
  }

  /**
   * Returns the slots of the method's parameters that the divisor is computed from, or null if it
   * needs anything else but literals.
   */
  public @Nullable BitSet divisorParameters() {
    return divisor.parameterSlots();
  }

  public boolean isDivisorInvariant(Loop loop) {
    return method.guesses(loop).isInvariant(divisor);
  }

  public boolean isDividendInvariant(Loop loop) {
    return method.guesses(loop).isInvariant(dividend);
  }

  /** Returns whether each trip's operands wait for an earlier trip's result. */
  public boolean isCarried(Loop loop) {
    LoopGuesses body = method.guesses(loop);
    Set<Value> needed = body.dependencies(dividend);
    needed.addAll(body.dependencies(divisor));
    return needed.contains(result) || partner != null && needed.contains(partner.result);
  }

  /** Returns whether the result is itself what the next trip starts from, as in h = f(h) % m. */
  public boolean feedsBackDirectly() {
    return isKept(result);
  }

  private static boolean isKept(Value value) {
    for (Value user : value.users()) {
      boolean stored =
          user.kind() == Value.Kind.FIELD_STORE || user.kind() == Value.Kind.ELEMENT_STORE;
      if (stored || user.kind() == Value.Kind.MERGE || user.is(Operator.CONVERT) && isKept(user)) {
        return true;
      }
    }
    return false;
  }

  public boolean dividesCounter(Loop loop) {
    Counter counter = method.guesses(loop).counter();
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
    List<AbstractInsnNode> code = block().instructions();
    method.ssa().budget().spend(code.size() / 16);
    int next = code.indexOf(instruction()) + 1;
    if (next + 2 < code.size()
        && code.get(next).getOpcode() == Opcodes.LCONST_0
        && code.get(next + 1).getOpcode() == Opcodes.LCMP) {
      next += 2;
    }
    int test = next < code.size() ? code.get(next).getOpcode() : Opcodes.NOP;
    return test == Opcodes.IFEQ || test == Opcodes.IFNE;
  }

  /**
   * Returns whether a NullPointerException could quote this call: its message spells out the index
   * of a null array element, and the index of an {@code int[]} element within that.
   */
  public boolean isQuotedInNullMessages() {
    return operation().isCall() && isQuotedIndex(result);
  }

  private static boolean isQuotedIndex(Value value) {
    for (Value user : value.users()) {
      boolean index =
          user.kind() == Value.Kind.ELEMENT && user.operands().get(1).kind() != Value.Kind.LOAD;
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
        divisor.source().is(Operator.CONVERT) ? divisor.source().operands().get(0) : divisor;
    Value source = value.source();
    if (source.kind() == Value.Kind.PARAMETER) {
      return "argument";
    } else if (value.kind() == Value.Kind.LOAD) {
      return "local";
    }
    return switch (source.kind()) {
      case FIELD ->
          (source.operands().isEmpty() ? "static field " : "field ") + source.field().name;
      case LENGTH -> "length";
      case ELEMENT -> "array element";
      case CALL -> "call result";
      default -> "expression";
    };
  }
}
