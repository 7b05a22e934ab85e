package io.magicdiv.superopt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The stored programs, numbered in order of length: x, the constants, then each level. There are
 * tens of millions, so they live in parallel arrays and not in objects.
 */
final class Bank {
  static final int X = 0;

  /** The arrays below, the set of signatures and the index of users, with room to grow. */
  private static final int BYTES_PER_PROGRAM = 64;

  private static final Instruction[] OPS = Instruction.values();

  /** Thrown when another program would pass the memory limit. */
  static final class FullException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final long capacity;
  private final List<int[]> leaves = new ArrayList<>();
  private final List<Integer> levelEnds = new ArrayList<>();
  private byte[] ops = new byte[1024];
  private int[] lefts = new int[1024];
  private int[] rights = new int[1024];

  /** Each program's output on the first test, which is all that most comparisons need. */
  private int[] firsts = new int[1024];

  private long[] signatures = new long[2048];
  private int signatureCount;
  private int size;

  /** The constants that any operation may take. */
  final int[] constants;

  /** The constants from 1 to 31. */
  final int[] shiftCounts;

  Bank(int[] inputs, List<Integer> pool, long bytes) {
    capacity = Math.min(bytes / BYTES_PER_PROGRAM, 1 << 28);
    addLeaf(inputs);
    constants = pool.stream().mapToInt(value -> addLeaf(filled(inputs.length, value))).toArray();
    shiftCounts =
        IntStream.range(1, 32).map(count -> addLeaf(filled(inputs.length, count))).toArray();
    endLevel();
  }

  /** Returns the length of the longest programs. */
  int depth() {
    return levelEnds.size() - 1;
  }

  int size() {
    return size;
  }

  /** Returns the first program of a length; for 0 that is x alone, without the constants. */
  int start(int length) {
    return length == 0 ? X : levelEnds.get(length - 1);
  }

  int end(int length) {
    return length == 0 ? X + 1 : levelEnds.get(length);
  }

  int first(int program) {
    return firsts[program];
  }

  void endLevel() {
    levelEnds.add(size);
  }

  /** Returns the outputs on all tests. The caller must not change them. */
  int[] outputs(int program) {
    if (program < leaves.size()) {
      return leaves.get(program);
    }
    int[] outputs = new int[leaves.get(X).length];
    Columns.apply(OPS[ops[program]], outputs(lefts[program]), outputs(rights[program]), outputs);
    return outputs;
  }

  /** Returns x and the operations inside a program, itself included, which it computes anyway. */
  int[] parts(int program) {
    int[] parts = new int[Search.MAX_LENGTH + 1];
    return Arrays.copyOf(parts, collect(program, parts, 1));
  }

  private int collect(int program, int[] parts, int count) {
    for (int index = 0; index < count; index++) {
      if (parts[index] == program) {
        return count;
      }
    }
    if (program < leaves.size()) {
      return count;
    }
    parts[count] = program;
    return collect(rights[program], parts, collect(lefts[program], parts, count + 1));
  }

  Program program(int number) {
    if (number < leaves.size()) {
      return number == X ? Program.X : Program.constant(firsts[number]);
    }
    return Program.of(OPS[ops[number]], program(lefts[number]), program(rights[number]));
  }

  /** Returns whether a stored program has the signature. */
  boolean knows(long signature) {
    return signatures[slot(signature)] != 0;
  }

  /** Returns whether the signature is new. */
  boolean remember(long signature) {
    int slot = slot(signature);
    if (signatures[slot] != 0) {
      return false;
    }
    signatures[slot] = signature;
    if (++signatureCount > signatures.length / 3 * 2) {
      long[] old = signatures;
      signatures = new long[2 * old.length];
      for (long known : old) {
        if (known != 0) {
          signatures[slot(known)] = known;
        }
      }
    }
    return true;
  }

  /** Returns a 64-bit hash of outputs that is never zero. */
  static long signature(int[] outputs) {
    long hash = 0;
    for (int output : outputs) {
      hash = Long.rotateLeft(hash + output, 29) * 0x9E3779B97F4A7C15L;
    }
    return hash | 1;
  }

  void add(Instruction op, int left, int right) {
    if (size >= capacity) {
      throw new FullException();
    }
    grow();
    ops[size] = (byte) op.ordinal();
    lefts[size] = left;
    rights[size] = right;
    firsts[size++] = op.apply(firsts[left], firsts[right]);
  }

  private int addLeaf(int[] outputs) {
    grow();
    leaves.add(outputs);
    remember(signature(outputs));
    firsts[size] = outputs[0];
    return size++;
  }

  private void grow() {
    if (size == ops.length) {
      int length = size + size / 2;
      ops = Arrays.copyOf(ops, length);
      lefts = Arrays.copyOf(lefts, length);
      rights = Arrays.copyOf(rights, length);
      firsts = Arrays.copyOf(firsts, length);
    }
  }

  private int slot(long signature) {
    int slot = (int) (signature >>> 33) & signatures.length - 1;
    while (signatures[slot] != 0 && signatures[slot] != signature) {
      slot = slot + 1 & signatures.length - 1;
    }
    return slot;
  }

  private static int[] filled(int length, int value) {
    int[] outputs = new int[length];
    Arrays.fill(outputs, value);
    return outputs;
  }
}
