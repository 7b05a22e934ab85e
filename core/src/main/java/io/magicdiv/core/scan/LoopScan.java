package io.magicdiv.core.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Outlines a loop that holds nothing but integer arithmetic, array accesses and reads of the
 * class's own fields.
 */
final class LoopScan {
  static final int MAX_BYTES = 400;

  private final Instructions code;
  private final boolean isStatic;
  private final LoopOutline.@Nullable Argument[] arguments =
      new LoopOutline.Argument[LoopOutline.ARGUMENTS];
  private final BitSet written = new BitSet();
  private final Deque<int[]> sums = new ArrayDeque<>();
  private int @Nullable [] tripWeights;
  private int exits;
  private String obstacle = "it is entered in an unusual way";

  LoopScan(Instructions code, boolean isStatic) {
    this.code = code;
    this.isStatic = isStatic;
  }

  /**
   * Returns the outline of the loop from {@code top} to the jump back at {@code bottom}, or null.
   */
  @Nullable LoopOutline outline(int top, int bottom, List<Integer> divisions)
      throws MalformedClassException {
    if (bottom - top > MAX_BYTES) {
      obstacle = "it is too large";
      return null;
    }
    List<Integer> order = new ArrayList<>();
    int earlier = 0;
    int previous = -1;
    int beforeThat = -1;
    for (int at = code.start; at <= bottom; at = code.next(at)) {
      if (at >= top) {
        order.add(at);
      } else {
        earlier++;
        beforeThat = previous;
        previous = at;
      }
    }
    // Some compilers put the test at the bottom, and enter the loop with a jump to it.
    boolean jumpsIn = previous >= 0 && code.opcode(previous) == Opcodes.GOTO;
    int header = order.indexOf(jumpsIn ? code.target(previous) : top);
    int fallsFrom = jumpsIn ? beforeThat : previous;
    if (header < 0 || fallsFrom >= 0 && !continues(code.opcode(fallsFrom))) {
      return null;
    }
    Collections.rotate(order, -header);
    if (!walk(order, top, bottom)) {
      return null;
    }
    obstacle = "it has no counter, or moves from one array to another";
    return result(
        (jumpsIn ? previous : top) - code.start,
        earlier + header,
        countBefore(divisions, top),
        countBefore(divisions, bottom));
  }

  /** Returns, in words, why {@link #outline} gave null. */
  String obstacle() {
    return obstacle;
  }

  /** Returns how many of the ascending offsets are less than {@code at}. */
  static int countBefore(List<Integer> offsets, int at) {
    int index = Collections.binarySearch(offsets, at);
    return index < 0 ? -index - 1 : index;
  }

  private static boolean continues(int opcode) {
    return (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN)
        && opcode != Opcodes.ATHROW
        && opcode < Instructions.GOTO_W
        && opcode != Instructions.WIDE;
  }

  /**
   * Each instruction must be reached from an earlier one. Then a local that is read before any
   * instruction writes it has its value, and so passes the verifier, in front of the loop too.
   */
  private boolean walk(List<Integer> order, int top, int bottom) throws MalformedClassException {
    Set<Integer> reached = new HashSet<>(Set.of(order.get(0)));
    Set<Integer> targets = new HashSet<>();
    int previous = -1;
    for (int at : order) {
      int opcode = code.opcode(at);
      if (!reached.contains(at)) {
        return false;
      }
      if (opcode != Opcodes.GOTO) {
        reached.add(code.next(at));
      }
      if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.IF_ICMPLE || opcode == Opcodes.GOTO) {
        int target = code.target(at);
        reached.add(target);
        targets.add(target);
        if (target < top || target > bottom || at == bottom && opcode != Opcodes.GOTO) {
          exit(opcode);
        }
        if (target > top && target <= at) {
          obstacle = "it holds another loop";
          return false;
        }
      } else if (!step(at, targets.contains(at) ? -1 : previous)) {
        obstacle = obstacleAt(code.generalOpcode(at));
        return false;
      }
      previous = at;
    }
    obstacle = exits == 0 ? "it never ends" : "it can end early";
    return exits == 1;
  }

  private static String obstacleAt(int opcode) {
    return switch (opcode) {
      case Opcodes.INVOKEVIRTUAL,
          Opcodes.INVOKESPECIAL,
          Opcodes.INVOKESTATIC,
          Opcodes.INVOKEINTERFACE,
          Opcodes.INVOKEDYNAMIC ->
          "it calls a method";
      case Opcodes.PUTFIELD, Opcodes.PUTSTATIC -> "it stores a field";
      case Opcodes.GETFIELD, Opcodes.GETSTATIC -> "it reads a field that its hook cannot pass";
      case Opcodes.ILOAD, Opcodes.LLOAD, Opcodes.ALOAD, Opcodes.IINC ->
          "it uses too many variables";
      case Opcodes.IRETURN, Opcodes.LRETURN, Opcodes.ARETURN, Opcodes.RETURN, Opcodes.ATHROW ->
          "it can end early";
      default -> "it does more than integer arithmetic on arrays";
    };
  }

  private void exit(int opcode) {
    exits++;
    if (opcode >= Opcodes.IF_ICMPEQ) {
      combine(-1);
    }
    tripWeights = sums.peek();
  }

  private boolean step(int at, int previous) throws MalformedClassException {
    int opcode = code.generalOpcode(at);
    Long constant = code.constant(at);
    if (constant != null) {
      return push(LoopOutline.ARGUMENTS, constant.intValue());
    }
    switch (opcode) {
      case Opcodes.ILOAD, Opcodes.LLOAD, Opcodes.ALOAD -> {
        boolean isThis =
            !isStatic && code.slot(at) == 0 && code.opcode(code.next(at)) == Opcodes.GETFIELD;
        return isThis
            || readLocal(
                code.slot(at), opcode == Opcodes.ILOAD ? "I" : opcode == Opcodes.LLOAD ? "J" : "[");
      }
      case Opcodes.IINC -> {
        boolean passed =
            written.get(code.slot(at))
                || pass(new LoopOutline.Argument(code.slot(at), "", "I")) >= 0;
        written.set(code.slot(at));
        return passed;
      }
      case Opcodes.ISTORE, Opcodes.LSTORE, Opcodes.ASTORE -> {
        written.set(code.slot(at), code.slot(at) + (opcode == Opcodes.LSTORE ? 2 : 1));
        // A copied reference might be one that is not initialised yet, which no call may be given.
        return opcode != Opcodes.ASTORE
            || previous >= 0
                && (code.opcode(previous) == Opcodes.AALOAD
                    || code.opcode(previous) == Opcodes.GETFIELD
                    || code.opcode(previous) == Opcodes.GETSTATIC);
      }
      case Opcodes.GETFIELD -> {
        return !isStatic
            && previous >= 0
            && code.generalOpcode(previous) == Opcodes.ALOAD
            && code.slot(previous) == 0
            && readField(at, 0);
      }
      case Opcodes.GETSTATIC -> {
        return isStatic && readField(at, -1);
      }
      case Opcodes.IADD, Opcodes.ISUB -> combine(opcode == Opcodes.IADD ? 1 : -1);
      case Opcodes.ARRAYLENGTH, Opcodes.NOP -> {}
      default -> {
        sums.clear();
        return isIntegerWork(opcode)
            || opcode == Opcodes.INVOKESTATIC
                && code.file.text(code.file.ownerOfMember(at)).startsWith("java/lang/")
                && isKnownCall(code.file.text(code.file.nameOfMember(at)));
      }
    }
    return true;
  }

  private static boolean isIntegerWork(int opcode) {
    return switch (opcode) {
      case Opcodes.FALOAD,
          Opcodes.DALOAD,
          Opcodes.FASTORE,
          Opcodes.DASTORE,
          Opcodes.AASTORE,
          Opcodes.POP,
          Opcodes.POP2 ->
          false;
      case Opcodes.I2L, Opcodes.L2I, Opcodes.I2B, Opcodes.I2C, Opcodes.I2S, Opcodes.LCMP -> true;
      default ->
          opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD
              || opcode >= Opcodes.IASTORE && opcode <= Opcodes.SWAP
              || opcode >= Opcodes.IADD && opcode <= Opcodes.DNEG && (opcode & 2) == 0
              || opcode >= Opcodes.ISHL && opcode <= Opcodes.LXOR;
    };
  }

  private static boolean isKnownCall(String name) {
    return name.equals("min")
        || name.equals("max")
        || name.equals("abs")
        || name.contains("Unsigned") && !name.contains("String")
        || name.endsWith("Div")
        || name.endsWith("Mod");
  }

  private boolean readLocal(int slot, String descriptor) {
    LoopOutline.Argument local = new LoopOutline.Argument(slot, "", descriptor);
    if (written.get(slot) && find(local) < 0) {
      sums.clear();
      return true;
    }
    return push(pass(local), 1);
  }

  private boolean readField(int at, int slot) throws MalformedClassException {
    int access = code.file.accessOfOwnField(at);
    boolean plain =
        access >= 0
            && (access & (Opcodes.ACC_VOLATILE | Opcodes.ACC_STATIC))
                == (slot < 0 ? Opcodes.ACC_STATIC : 0);
    String descriptor = code.file.text(code.file.descriptorOfMember(at));
    return plain
        && "IJBSC[".indexOf(descriptor.charAt(0)) >= 0
        && push(
            pass(
                new LoopOutline.Argument(
                    slot, code.file.text(code.file.nameOfMember(at)), descriptor)),
            1);
  }

  /** Returns the argument's position, or -1 if there is no room for it. */
  private int pass(LoopOutline.Argument argument) {
    char kind = argument.descriptor().charAt(0);
    int end =
        kind == '['
            ? LoopOutline.REFERENCES
            : kind == 'J' ? LoopOutline.ARGUMENTS : LoopOutline.FIRST_LONG;
    for (int position =
            kind == '[' ? 0 : kind == 'J' ? LoopOutline.FIRST_LONG : LoopOutline.REFERENCES;
        find(argument) < 0 && position < end;
        position++) {
      if (arguments[position] == null) {
        arguments[position] = argument;
      }
    }
    return find(argument);
  }

  private int find(LoopOutline.Argument wanted) {
    for (int position = 0; position < arguments.length; position++) {
      LoopOutline.Argument known = arguments[position];
      if (known != null
          && known.slot() == wanted.slot()
          && known.field().equals(wanted.field())
          && known.descriptor().equals(wanted.descriptor())) {
        return position;
      }
    }
    return -1;
  }

  private boolean push(int position, int weight) {
    if (position >= 0) {
      sums.push(new int[LoopOutline.ARGUMENTS + 1]);
      sums.element()[position] = weight;
    }
    return position >= 0;
  }

  private void combine(int sign) {
    int[] right = sums.poll();
    int[] left = sums.peek();
    for (int position = 0; left != null && right != null && position < left.length; position++) {
      left[position] += sign * right[position];
    }
  }

  private @Nullable LoopOutline result(
      int entryOffset, int headerInstruction, int firstDivision, int endDivision) {
    List<Integer> carried = new ArrayList<>();
    List<Integer> weights = new ArrayList<>();
    for (int position = 0; position <= arguments.length; position++) {
      LoopOutline.Argument argument = position < arguments.length ? arguments[position] : null;
      if (argument != null && argument.field().isEmpty() && written.get(argument.slot())) {
        carried.add(position);
      }
      // A bound that is not a plain sum is taken to be far off.
      weights.add(
          tripWeights != null
              ? tripWeights[position]
              : position == arguments.length ? Short.MAX_VALUE : 0);
    }
    return carried.isEmpty() || carried.get(0) < LoopOutline.REFERENCES
        ? null
        : new LoopOutline(
            entryOffset,
            headerInstruction,
            firstDivision,
            endDivision - firstDivision,
            Arrays.asList(arguments),
            carried,
            weights);
  }
}
