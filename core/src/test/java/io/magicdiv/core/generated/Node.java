package io.magicdiv.core.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A statement or an expression of a generated method.
 *
 * @param choice picks the variant: which local, operator, constant or loop layout
 */
record Node(Kind kind, int choice, List<Node> children) {
  /** What a node yields: an int, a long, or nothing. */
  enum Sort {
    INT,
    LONG,
    STATEMENT
  }

  enum Kind {
    CONSTANT,
    LOCAL,
    COUNTER,
    FIELD,
    LENGTH,
    ELEMENT,
    UNARY,
    BINARY,
    DIVISION,
    CONDITIONAL,
    NARROWED,
    NULL_INDEX,
    AFTER_STATEMENT,
    CONSTRUCTED,
    LONG_CONSTANT,
    LONG_LOCAL,
    LONG_FIELD,
    WIDENED,
    LONG_BINARY,
    LONG_DIVISION,
    SEQUENCE,
    ASSIGN,
    ASSIGN_LONG,
    ACCUMULATE,
    STORE,
    PUT_FIELD,
    PAIR,
    IF,
    ZERO_TEST,
    LOOP,
    IRREDUCIBLE,
    JUMP,
    SWITCH,
    TRY,
    LOCK,
    REUSE_SLOT,
    CALL,
    CARRY,
    SET_IN_TRY,
    BARRIER,
    ARRAY_LOOP;

    Sort sort() {
      return compareTo(LONG_CONSTANT) < 0
          ? Sort.INT
          : compareTo(SEQUENCE) < 0 ? Sort.LONG : Sort.STATEMENT;
    }
  }

  static Node of(Kind kind, int choice, Node... children) {
    return new Node(kind, choice, List.of(children));
  }

  Node child(int index) {
    return children.get(index);
  }

  int size() {
    return 1 + children.stream().mapToInt(Node::size).sum();
  }

  /** Returns trees that are one step simpler, and of the same sort. */
  Stream<Node> simplifications() {
    Node leaf =
        switch (kind.sort()) {
          case INT -> of(Kind.LOCAL, 0);
          case LONG -> of(Kind.LONG_LOCAL, 0);
          case STATEMENT -> of(Kind.SEQUENCE, 0);
        };
    Stream<Node> replaced =
        Stream.concat(Stream.of(leaf), children.stream())
            .filter(node -> node.kind.sort() == kind.sort() && node.size() < size());
    Stream<Node> inside =
        IntStream.range(0, children.size())
            .boxed()
            .flatMap(index -> child(index).simplifications().map(simpler -> with(index, simpler)));
    return Stream.concat(replaced, inside);
  }

  /** Returns a tree that still fails, but none of whose simplifications does. */
  Node shrunk(Predicate<Node> fails) {
    return simplifications()
        .filter(fails)
        .findFirst()
        .map(simpler -> simpler.shrunk(fails))
        .orElse(this);
  }

  private Node with(int index, Node replacement) {
    List<Node> changed = new ArrayList<>(children);
    changed.set(index, replacement);
    return new Node(kind, choice, changed);
  }

  @Override
  public String toString() {
    return kind + "#" + choice + (children.isEmpty() ? "" : children.toString());
  }
}
