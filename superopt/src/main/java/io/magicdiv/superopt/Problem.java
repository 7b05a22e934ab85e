package io.magicdiv.superopt;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * A specification and the programs that may meet it.
 *
 * @param last what the last operation may be
 * @param constants the operands besides x and, for a shift, the counts from 1 to 31
 */
public record Problem(
    Specification specification,
    Domain domain,
    List<Instruction> operations,
    List<Instruction> last,
    List<Integer> constants) {
  private static final List<Integer> SMALL_NUMBERS =
      List.of(1, -1, 2, 3, 0, Integer.MIN_VALUE, Integer.MAX_VALUE, 0xFF, 0xFFFF);

  public Problem {
    operations = operations.stream().distinct().toList();
    last = last.stream().distinct().toList();
    constants = constants.stream().distinct().toList();
  }

  /** Returns the problem with the operations and constants that suit the specification. */
  public static Problem standard(Specification spec, Domain domain) {
    if (spec.takesFloat()) {
      List<Instruction> operations =
          List.of(
              Instruction.ADD, Instruction.SUB, Instruction.AND, Instruction.OR, Instruction.XOR);
      return new Problem(spec, domain, operations, endings(spec, operations), fieldMasks());
    }
    List<Integer> constants = new ArrayList<>(SMALL_NUMBERS);
    for (int literal : spec.literals().stream().limit(8).toList()) {
      constants.addAll(List.of(literal, literal - 1, -literal));
      if (literal > 2 && Integer.bitCount(literal) > 1) {
        MultiplierSolver.forQuotient(domain, literal).ifPresent(constants::add);
      }
    }
    List<Instruction> operations = List.copyOf(EnumSet.complementOf(EnumSet.of(Instruction.FSUB)));
    return new Problem(spec, domain, operations, operations, constants);
  }

  /** Returns how a program ends by default: with a float subtraction for a float result. */
  public static List<Instruction> endings(Specification spec, List<Instruction> operations) {
    return spec.givesFloat()
        ? Stream.concat(
                Stream.of(Instruction.FSUB),
                operations.contains(Instruction.FSUB) ? operations.stream() : Stream.empty())
            .toList()
        : operations;
  }

  /**
   * Each of a float's fields is clear or full, or that with its lowest or its highest bit flipped.
   */
  private static List<Integer> fieldMasks() {
    List<Integer> masks = new ArrayList<>();
    for (int sign = 0; sign < 2; sign++) {
      for (int exponent : patterns(8)) {
        for (int fraction : patterns(23)) {
          masks.add(sign << 31 | exponent << 23 | fraction);
        }
      }
    }
    return masks;
  }

  private static int[] patterns(int width) {
    int full = (1 << width) - 1;
    int top = 1 << width - 1;
    return new int[] {0, full, 1, full ^ 1, top, full ^ top};
  }
}
