package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.EarlyValues;
import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.LoopBody;
import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.analysis.VectorShape;
import io.magicdiv.core.arithmetic.Barrett;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Divisibility;
import io.magicdiv.core.arithmetic.Division;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.High;
import io.magicdiv.core.arithmetic.Interval;
import io.magicdiv.core.arithmetic.Lanes;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Reciprocal;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.arithmetic.Sequence;
import io.magicdiv.core.arithmetic.Wide;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A site on a target, with the questions that several kinds of plan ask of it. */
final class Situation {
  final SiteFacts site;
  final Operation operation;
  final Target target;
  final int release;
  final Division division;

  Situation(SiteFacts site, Target target, int release, Interval dividends) {
    this.site = site;
    this.operation = site.operation();
    this.target = target;
    this.release = release;
    this.division = new Division(operation.rounding(), operation.type(), dividends);
  }

  Expr liveDivisor() {
    return Arm.divisor(operation);
  }

  /** Returns whether the site can be replaced by a test of divisibility. */
  boolean isZeroTest() {
    return site.isZeroTest()
        && operation.resultType() == operation.type()
        && Divisibility.covers(division);
  }

  /** Returns whether the site gets by without multiplying back for a remainder. */
  boolean needsOnlyQuotient() {
    return !operation.remainder()
        && site.partner() == null
        && operation.rounding() != Rounding.CEILING;
  }

  /** Returns why the loop's other work leaves nothing to gain, or null. */
  @Nullable Reason crowding(Loop loop, int busy) {
    LoopBody body = site.method().body(loop);
    if (body.hasCalls() && operation.type() == NumberType.INT) {
      return Reason.LOOP_HAS_CALLS;
    }
    return body.hasInnerLoop() || body.operationsPerDivision() >= busy ? Reason.BUSY_LOOP : null;
  }

  /** Returns the operations that turn a scalar sequence's quotient into this site's result. */
  int finishingOperations() {
    boolean rounds =
        operation.rounding() == Rounding.CEILING
            || operation.rounding() == Rounding.FLOOR && division.mayBeNegative();
    return (operation.remainder() ? 2 : 0) + (rounds ? 2 : 0);
  }

  /** Returns the sequence that C2 will vectorise in this loop, or null if there is none. */
  @Nullable Sequence vectorSequence(Loop loop) {
    if (release >= 21 && site.dividesSmallElements(loop)) {
      return target.vectors() == Vectors.NONE ? null : Reciprocal.SINGLE;
    }
    VectorShape shape = division.fitsInt() && release >= 9 ? site.vectorShape(loop) : null;
    if (shape == null || shape.operations() > Costs.VECTOR_OPERATIONS) {
      return null;
    }
    // C2 builds a vector of counter values only for a counter that has a single use as data.
    if (shape.usesCounter()
        && !(needsOnlyQuotient() && shape.operations() == 0 && division.range().isNonNegative())) {
      return null;
    }
    boolean beyondLanes = shape.usesCounter() || shape.usesMinMax() || shape.sumsLongs();
    if (release < 21 && beyondLanes || target.vectors() == Vectors.NONE) {
      return null;
    } else if (release < 21) {
      return Lanes.INSTANCE;
    }
    return target.vectors() == Vectors.AVX512 ? Wide.PLAIN : Reciprocal.INSTANCE;
  }

  /**
   * From JDK 21 on, C2 may vectorise its own code for {@code /} and {@code %} by a constant.
   * Returns what to test in front of the loop to rule that out, or null if no test can.
   */
  @Nullable List<Condition> jitStaysScalar(Loop loop) {
    boolean atStake =
        operation.rounding() == Rounding.TRUNCATE
            && operation.type() == NumberType.INT
            && target.architecture() == Architecture.X86_64;
    if (!atStake || release < 21 && target.isExact()) {
      return List.of();
    }
    return release < 21 && release >= EarlyValues.JAVA_RELEASE_SINCE
        ? List.of(Condition.of(site.method().before(loop).javaRelease(), Comparison.LESS, 21))
        : null;
  }

  /** As {@link #jitStaysScalar}, for a vector sequence: only AVX-512 makes C2's code the faster. */
  @Nullable List<Condition> vectorBeatsJit(Loop loop) {
    return target.isExact() && target.vectors() == Vectors.AVX2 ? List.of() : jitStaysScalar(loop);
  }

  /** Returns the sequence for one division at a time by a general divisor. */
  Sequence scalarSequence() {
    Loop loop = site.loop();
    boolean chain =
        loop != null && operation.remainder() && site.partner() == null && site.isCarried(loop);
    if (division.fitsInt()) {
      return chain ? Wide.DIRECT_REMAINDER : Wide.PLAIN;
    }
    return chain && site.feedsBackDirectly() && operation.rounding() != Rounding.UNSIGNED
        ? Barrett.INSTANCE
        : High.forRelease(release);
  }

  /** Returns the arm for a general divisor; a null sequence stands for the divisibility test. */
  Arm arm(List<Condition> guards, @Nullable Sequence sequence, Expr divisor) {
    return sequence == null
        ? Arm.zeroTest(operation, guards, division, divisor)
        : Arm.of(site, guards, division, sequence, divisor);
  }

  Plan plan(
      Form form, @Nullable Sequence sequence, Gain gain, List<Arm> arms, @Nullable Hoist hoist) {
    String name = sequence == null ? Divisibility.NAME : sequence.name();
    return new Plan(form, name, gain, facts(), arms, hoist, null);
  }

  private List<String> facts() {
    List<String> facts = new ArrayList<>();
    if (!division.range().contains(Interval.all(operation.type()))) {
      facts.add("dividend in " + division.range());
    }
    if (isZeroTest()) {
      facts.add("only compared with zero");
    }
    if (site.partner() != null) {
      facts.add("quotient and remainder share one division");
    }
    Loop loop = site.loop();
    if (loop != null && site.dividesCounter(loop)) {
      facts.add("loop counter");
    } else if (loop != null && site.isCarried(loop)) {
      facts.add("carried chain");
    } else if (operation.remainder() && site.dividesProduct()) {
      facts.add("modular product");
    }
    return facts;
  }
}
