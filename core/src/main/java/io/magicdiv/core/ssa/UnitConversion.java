package io.magicdiv.core.ssa;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A call such as {@code MILLISECONDS.toHours(t)} or {@code HOURS.convert(t, MILLISECONDS)}. From a
 * finer unit to a coarser one, it is specified to be a truncating division by their ratio.
 *
 * @param unitReads the instructions that push the units, if the call is all that sees them
 */
public record UnitConversion(MethodInsnNode call, long ratio, List<AbstractInsnNode> unitReads) {
  private static final String TIME_UNIT = "java/util/concurrent/TimeUnit";
  private static final String CONVERT = "(JL" + TIME_UNIT + ";)J";

  /** Returns the conversions that divide. */
  public static List<UnitConversion> in(SsaMethod method) {
    List<UnitConversion> found = new ArrayList<>();
    for (Block block : method.blocks()) {
      for (Value value : block.values) {
        UnitConversion conversion =
            value.instruction instanceof MethodInsnNode call
                    && call.getOpcode() == Opcodes.INVOKEVIRTUAL
                    && call.owner.equals(TIME_UNIT)
                ? of(call, value)
                : null;
        if (conversion != null) {
          found.add(conversion);
        }
      }
    }
    return found;
  }

  /** Returns whether a second unit follows the duration on the stack. */
  public boolean takesTwoUnits() {
    return call.desc.equals(CONVERT);
  }

  private static @Nullable UnitConversion of(MethodInsnNode call, Value result) {
    boolean twoUnits = call.name.equals("convert") && call.desc.equals(CONVERT);
    if (!twoUnits && !call.desc.equals("(J)J")) {
      return null;
    }
    Value receiver = result.operands.get(0);
    List<Value> units = twoUnits ? List.of(receiver, result.operands.get(2)) : List.of(receiver);
    long from = nanos(constantName(units.get(units.size() - 1)));
    long to = nanos(twoUnits ? constantName(receiver) : call.name);
    if (from == 0 || to <= from) {
      return null;
    }
    List<AbstractInsnNode> reads = new ArrayList<>();
    for (Value unit : units) {
      if (unit.kind == Value.Kind.FIELD && unit.isUsedOnce() && isOnlyPushedFor(unit, result)) {
        reads.add(requireNonNull(unit.instruction));
      }
    }
    return new UnitConversion(call, to / from, reads.size() == units.size() ? reads : List.of());
  }

  /** A frame would list the unit, and an instruction that shuffles the stack might count on it. */
  private static boolean isOnlyPushedFor(Value unit, Value result) {
    boolean plain = unit.block == result.block;
    for (AbstractInsnNode between = unit.instruction;
        plain && between != result.instruction;
        between = between.getNext()) {
      plain =
          requireNonNull(between).getOpcode() < Opcodes.POP || between.getOpcode() > Opcodes.SWAP;
    }
    return plain;
  }

  private static String constantName(Value unit) {
    Value source = unit.source();
    return source.opcode() == Opcodes.GETSTATIC && source.field().owner.equals(TIME_UNIT)
        ? source.field().name
        : "";
  }

  /** Returns the length of the unit that a constant or a method names, or 0. */
  private static long nanos(String name) {
    return switch (name) {
      case "NANOSECONDS" -> 1;
      case "MICROSECONDS", "toMicros" -> 1_000;
      case "MILLISECONDS", "toMillis" -> 1_000_000;
      case "SECONDS", "toSeconds" -> 1_000_000_000;
      case "MINUTES", "toMinutes" -> 60_000_000_000L;
      case "HOURS", "toHours" -> 3_600_000_000_000L;
      case "DAYS", "toDays" -> 86_400_000_000_000L;
      default -> 0;
    };
  }
}
