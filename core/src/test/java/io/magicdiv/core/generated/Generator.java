package io.magicdiv.core.generated;

import io.magicdiv.core.generated.Node.Kind;
import java.util.SplittableRandom;

/** Grows a method's tree from a seed, with a bias towards loops that can be rewritten. */
final class Generator {
  private final SplittableRandom random;
  private int loopDepth;

  /** Handlers clear the operand stack, so none may start while values wait on it. */
  private boolean onStack;

  private Generator(long seed) {
    random = new SplittableRandom(seed);
  }

  static Node method(long seed) {
    Generator generator = new Generator(seed);
    return seed % 3 == 0
        ? generator.node(
            Kind.SEQUENCE, generator.besideLoop(), generator.arrayLoop(), generator.besideLoop())
        : generator.node(
            Kind.SEQUENCE, generator.statement(2), generator.loop(3), generator.statement(3));
  }

  private Node besideLoop() {
    return random.nextBoolean() ? node(Kind.SET_IN_TRY, division(0)) : statement(0);
  }

  /** A loop whose trips may be run in bulk, unless it carries another local. */
  private Node arrayLoop() {
    return node(Kind.ARRAY_LOOP, node(random.nextBoolean() ? Kind.CARRY : Kind.SEQUENCE));
  }

  private Node node(Kind kind, Node... children) {
    return Node.of(kind, random.nextInt(5040), children);
  }

  private Node statement(int depth) {
    int pick = random.nextInt(-3, depth <= 0 ? 12 : 28);
    return switch (pick) {
      case -3 ->
          node(
              Kind.PAIR,
              node(random.nextBoolean() ? Kind.FIELD : Kind.ELEMENT),
              divisor(),
              node(Kind.BARRIER));
      case -2 -> node(Kind.CARRY);
      case -1 -> onStack ? node(Kind.BARRIER) : node(Kind.SET_IN_TRY, division(0));
      case 0, 1, 2 ->
          node(
              Kind.ACCUMULATE,
              random.nextBoolean() ? node(Kind.WIDENED, division(2)) : longDivision(2));
      case 3 -> node(Kind.ASSIGN, integer(2));
      case 4 -> node(Kind.ASSIGN_LONG, wide(2));
      case 5, 6 -> node(Kind.STORE, division(1));
      case 7 -> node(Kind.PUT_FIELD, integer(1));
      case 8 -> node(Kind.PAIR, integer(0), divisor(), statement(0));
      case 9 -> node(Kind.ZERO_TEST, integer(1), divisor(), wide(1));
      case 10 -> node(Kind.REUSE_SLOT, integer(1));
      case 11 -> node(random.nextInt(3) == 0 ? Kind.CALL : Kind.ACCUMULATE, wide(2));
      case 12, 13, 14, 15 -> node(Kind.SEQUENCE, statement(depth - 1), statement(depth - 1));
      case 16, 17, 18 ->
          node(Kind.IF, integer(1), integer(0), statement(depth - 1), statement(depth - 2));
      case 19 -> node(Kind.JUMP, integer(1));
      case 20 -> node(Kind.SWITCH, integer(1), statement(depth - 1), statement(depth - 2));
      case 21, 22 ->
          onStack ? statement(0) : node(Kind.TRY, statement(depth - 1), statement(depth - 2));
      case 23 -> onStack ? statement(0) : node(Kind.LOCK, statement(depth - 1));
      case 24 ->
          random.nextInt(4) == 0
              ? node(Kind.IRREDUCIBLE, integer(0), statement(0), statement(0))
              : loop(depth);
      default -> loop(depth);
    };
  }

  private Node loop(int depth) {
    if (loopDepth == 3) {
      return statement(0);
    }
    loopDepth++;
    Node body = statement(random.nextInt(depth + 1) - 1);
    loopDepth--;
    return node(Kind.LOOP, divisor(), body);
  }

  private Node division(int depth) {
    return node(Kind.DIVISION, integer(depth - 1), divisor());
  }

  private Node longDivision(int depth) {
    Node divisor =
        switch (random.nextInt(5)) {
          case 0, 1 -> node(Kind.WIDENED, divisor());
          case 2 -> wide(1);
          default -> wide(0);
        };
    return node(Kind.LONG_DIVISION, wide(depth - 1), divisor);
  }

  private Node divisor() {
    return switch (random.nextInt(12)) {
      case 0, 1, 2, 3 -> node(Kind.LOCAL);
      case 4, 5 -> node(Kind.CONSTANT);
      case 6, 7 -> node(Kind.FIELD);
      case 8 -> node(Kind.LENGTH);
      case 9 -> node(Kind.BINARY, divisor(), node(Kind.CONSTANT));
      default -> integer(1);
    };
  }

  private Node integer(int depth) {
    return switch (depth <= 0 ? random.nextInt(9) : random.nextInt(24)) {
      case 0 -> node(Kind.CONSTANT);
      case 1, 2 -> node(Kind.LOCAL);
      case 3, 4 -> node(Kind.COUNTER);
      case 5 -> node(random.nextBoolean() ? Kind.FIELD : Kind.LENGTH);
      case 6, 7, 8 -> node(Kind.ELEMENT);
      case 9, 10 -> node(Kind.UNARY, integer(depth - 1));
      case 11, 12, 13 -> node(Kind.BINARY, integer(depth - 1), node(Kind.CONSTANT));
      case 14, 15, 16 -> node(Kind.BINARY, integer(depth - 1), integer(depth - 1));
      case 17, 18 -> division(depth);
      case 19 ->
          node(Kind.CONDITIONAL, integer(0), integer(0), integer(depth - 1), integer(depth - 1));
      case 20 -> node(Kind.NARROWED, wide(depth - 1));
      case 21 -> node(Kind.NULL_INDEX, division(depth));
      case 22 -> node(Kind.CONSTRUCTED, integer(depth));
      default -> afterStatement();
    };
  }

  private Node afterStatement() {
    boolean was = onStack;
    onStack = true;
    Node node = node(Kind.AFTER_STATEMENT, loop(1), integer(0));
    onStack = was;
    return node;
  }

  private Node wide(int depth) {
    return switch (depth <= 0 ? random.nextInt(5) : random.nextInt(12)) {
      case 0 -> node(Kind.LONG_CONSTANT);
      case 1, 2, 3 -> node(Kind.LONG_LOCAL);
      case 4 -> node(Kind.LONG_FIELD);
      case 5, 6 -> node(Kind.WIDENED, integer(depth - 1));
      case 7 -> longDivision(depth);
      default ->
          node(
              Kind.LONG_BINARY,
              wide(depth - 1),
              random.nextBoolean() ? wide(0) : node(Kind.WIDENED, integer(0)));
    };
  }
}
