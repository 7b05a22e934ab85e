package io.magicdiv.superopt;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the pairs of stored programs, neither inside the other, that total a given length. */
final class Pairs {
  /** A program and some of those that it pairs with. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
  record Group(int program, int[] partners, int count) {}

  private final Bank bank;

  /** For each length, and each shorter program, the programs of that length that contain it. */
  private final Map<Integer, int[][]> users = new ConcurrentHashMap<>();

  Pairs(Bank bank) {
    this.bank = bank;
  }

  /** Returns the pairs whose operations number {@code total}, with shared ones counted once. */
  Stream<Group> totalling(int total, Slice slice) {
    List<Stream<Group>> groups = new ArrayList<>();
    for (int longer = 1; longer < total; longer++) {
      for (int shorter = Math.max(total - longer, 1); shorter <= longer; shorter++) {
        int shared = longer + shorter - total;
        groups.add(
            shared == 0 ? apart(longer, shorter, slice) : sharing(longer, shorter, shared, slice));
      }
    }
    return groups.stream().reduce(Stream::concat).orElseGet(Stream::empty);
  }

  private Stream<Group> apart(int longer, int shorter, Slice slice) {
    int[] partners = IntStream.range(bank.start(shorter), bank.end(shorter)).toArray();
    return slice
        .of(bank.start(longer), bank.end(longer))
        .mapToObj(
            program ->
                new Group(
                    program,
                    partners,
                    longer == shorter ? program - partners[0] : partners.length));
  }

  private Stream<Group> sharing(int longer, int shorter, int shared, Slice slice) {
    int[][] longUsers = users.computeIfAbsent(longer, this::usersOfLength);
    int[][] shortUsers = users.computeIfAbsent(shorter, this::usersOfLength);
    return slice
        .of(bank.start(shared), bank.end(shared))
        .boxed()
        .flatMap(
            part ->
                IntStream.range(0, longUsers[part].length)
                    .mapToObj(
                        index ->
                            new Group(
                                longUsers[part][index],
                                shortUsers[part],
                                longer == shorter ? index : shortUsers[part].length)));
  }

  private int[][] usersOfLength(int length) {
    int[] counts = new int[bank.start(length)];
    forEachPart(length, (part, user) -> counts[part]++);
    int[][] lists = IntStream.of(counts).mapToObj(int[]::new).toArray(int[][]::new);
    forEachPart(length, (part, user) -> lists[part][lists[part].length - counts[part]--] = user);
    return lists;
  }

  private interface PartVisitor {
    void visit(int part, int user);
  }

  private void forEachPart(int length, PartVisitor visitor) {
    for (int user = bank.start(length); user < bank.end(length); user++) {
      for (int part : bank.parts(user)) {
        if (part != Bank.X && part != user) {
          visitor.visit(part, user);
        }
      }
    }
  }
}
