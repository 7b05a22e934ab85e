package io.magicdiv.core.scan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A loop that a kernel might take, as far as its raw bytes show: enough to put a call in front of
 * it. Whether it is really understood is found out later, if it ever runs long.
 *
 * @param entryOffset where the call goes
 * @param headerInstruction the position, among the method's instructions, at which the loop is
 *     entered
 * @param firstDivision the position of its first division among the method's
 * @param arguments what the kernel gets: references, then ints, then longs; null pads
 * @param carried the positions of the arguments that the loop also writes
 * @param tripWeights what to multiply each argument, or its length, by for an estimate of the
 *     trips; then a constant
 */
public record LoopOutline(
    int entryOffset,
    int headerInstruction,
    int firstDivision,
    int divisions,
    List<@Nullable Argument> arguments,
    List<Integer> carried,
    List<Integer> tripWeights) {
  public static final int REFERENCES = 5;
  public static final int INTS = 7;
  public static final int LONGS = 3;
  public static final int FIRST_LONG = REFERENCES + INTS;
  public static final int ARGUMENTS = FIRST_LONG + LONGS;

  private static final List<Integer> ALL = allPositions();

  /** Two references, four ints and a long. */
  private static final List<Integer> FEW =
      List.of(0, 1, REFERENCES, REFERENCES + 1, REFERENCES + 2, REFERENCES + 3, FIRST_LONG);

  /**
   * A local, or a field of the class.
   *
   * @param slot 0 for a field of {@code this}, and -1 for a static one
   * @param field empty for a local
   */
  public record Argument(int slot, String field, String descriptor) {}

  private static List<Integer> allPositions() {
    List<Integer> all = new ArrayList<>();
    for (int position = 0; position < ARGUMENTS; position++) {
      all.add(position);
    }
    return List.copyOf(all);
  }

  /** Returns the type in which the argument at a position is passed. */
  public static Type typeAt(int position) {
    return position < REFERENCES
        ? Type.getObjectType("java/lang/Object")
        : position < FIRST_LONG ? Type.INT_TYPE : Type.LONG_TYPE;
  }

  public boolean hasDivision(int position) {
    return position >= firstDivision && position < firstDivision + divisions;
  }

  /** Returns the positions of the arguments that the call passes: a few, if the others only pad. */
  public List<Integer> passed() {
    for (int position : ALL) {
      if (arguments.get(position) != null && !FEW.contains(position)) {
        return ALL;
      }
    }
    return FEW;
  }

  /** Returns whether all that the loop carries fits the call's result. */
  public boolean returnsDirectly() {
    return carried.size() == 1 && carried.get(0) < FIRST_LONG;
  }
}
