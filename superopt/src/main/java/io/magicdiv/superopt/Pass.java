package io.magicdiv.superopt;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tries the programs of one length on the tests. The last two operations are never stored, and a
 * last operation is dropped early if its known operand rules the right results out.
 */
final class Pass {
  private final Problem problem;
  private final Tests tests;
  private final Bank bank;
  private final Enumerator enumerator;
  private final Runnable checkDeadline;

  /** Takes a program that passed the tests, and says whether to stop. */
  private final Predicate<Program> survivor;

  Pass(
      Problem problem,
      Tests tests,
      Bank bank,
      Enumerator enumerator,
      Runnable checkDeadline,
      Predicate<Program> survivor) {
    this.problem = problem;
    this.tests = tests;
    this.bank = bank;
    this.enumerator = enumerator;
    this.checkDeadline = checkDeadline;
    this.survivor = survivor;
  }

  /** Returns whether it was told to stop. The bank must be complete up to {@code length - 2}. */
  boolean run(int length) {
    if (length == 0) {
      int[] expected = tests.expected;
      IntStream constants =
          expected == null
              ? problem.constants().stream().mapToInt(value -> value)
              : IntStream.of(expected[0]);
      return Stream.concat(Stream.of(Program.X), constants.mapToObj(Program::constant))
          .anyMatch(this::tryWhole);
    }
    List<Joint> constantEndings = usable(Joint.withConstants(problem.last(), bank));
    if (length == 1) {
      return Stream.concat(
                  Joint.withPrograms(problem.last(), Bank.X).stream(), constantEndings.stream())
              .anyMatch(ending -> tryWhole(ending.attach(Program.X, bank)))
          || tryMultipliers(Bank.X, 0);
    }
    Function<Slice, Stream<Enumerator.Family>> families =
        slice -> enumerator.ofLength(length - 1, slice);
    return any(
            families,
            family -> tryFamily(family, usable(Joint.withPrograms(problem.last(), family.parts()))))
        || any(slice -> enumerator.pairs().totalling(length - 1, slice), this::tryPairs)
        || !constantEndings.isEmpty() && any(families, family -> tryFamily(family, constantEndings))
        || any(
            slice -> slice.of(bank.start(length - 2), bank.end(length - 2)).boxed(),
            program -> tryMultipliers(program, 1));
  }

  private <T> boolean any(Function<Slice, Stream<T>> work, Predicate<T> attempt) {
    return Slice.anyMatch(
        work,
        item -> {
          checkDeadline.run();
          return attempt.test(item);
        });
  }

  private List<Joint> usable(List<Joint> endings) {
    List<Joint> usable = new ArrayList<>();
    int[] expected = tests.expected;
    for (Joint ending : endings) {
      boolean onFirst =
          expected == null
              || ending
                  .op()
                  .canYield(expected[0], bank.first(ending.other()), ending.otherOnRight());
      if (onFirst
          && (expected == null
              || tests.canEnd(ending.op(), bank.outputs(ending.other()), ending.otherOnRight()))) {
        usable.add(ending);
      }
    }
    return usable;
  }

  private boolean tryFamily(Enumerator.Family family, List<Joint> endings) {
    List<Joint> joints = family.joints();
    int base = bank.first(family.base());
    int[] values = new int[joints.size()];
    for (int index = 0; index < values.length; index++) {
      Joint joint = joints.get(index);
      values[index] = joint.apply(base, bank.first(joint.other()));
    }
    int[] baseOutputs = null;
    for (Joint ending : endings) {
      int other = bank.first(ending.other());
      int[] otherOutputs = null;
      for (int index = next(values, 0, ending, other);
          index < values.length;
          index = next(values, index + 1, ending, other)) {
        baseOutputs = baseOutputs == null ? bank.outputs(family.base()) : baseOutputs;
        otherOutputs = otherOutputs == null ? bank.outputs(ending.other()) : otherOutputs;
        Joint joint = joints.get(index);
        if (passesRest(baseOutputs, joint, ending, otherOutputs)
            && survivor.test(
                ending.attach(joint.attach(bank.program(family.base()), bank), bank))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the next position whose value passes the first test with the ending, or the length. */
  private int next(int[] values, int from, Joint ending, int other) {
    int[] expected = tests.expected;
    OptionalInt only =
        expected == null
            ? OptionalInt.empty()
            : ending.op().onlyOperand(expected[0], other, ending.otherOnRight());
    int index = from;
    if (only.isPresent()) {
      int wanted = only.getAsInt();
      while (index < values.length && values[index] != wanted) {
        index++;
      }
      return index;
    }
    while (index < values.length && !tests.passes(0, ending.apply(values[index], other))) {
      index++;
    }
    return index;
  }

  private boolean passesRest(int[] base, Joint joint, Joint ending, int[] last) {
    int[] other = bank.outputs(joint.other());
    for (int test = 1; test < base.length; test++) {
      if (!tests.passes(test, ending.apply(joint.apply(base[test], other[test]), last[test]))) {
        return false;
      }
    }
    return true;
  }

  private boolean tryPairs(Pairs.Group group) {
    int known = bank.first(group.program());
    for (Joint ending : usable(Joint.withPrograms(problem.last(), group.program()))) {
      int[] knownOutputs = bank.outputs(group.program());
      for (int index = 0; index < group.count(); index++) {
        int partner = group.partners()[index];
        if (tests.passes(0, ending.apply(bank.first(partner), known))
            && passesRest(bank.outputs(partner), ending, knownOutputs)
            && survivor.test(ending.attach(bank.program(partner), bank))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean passesRest(int[] open, Joint ending, int[] known) {
    for (int test = 1; test < open.length; test++) {
      if (!tests.passes(test, ending.apply(open[test], known[test]))) {
        return false;
      }
    }
    return true;
  }

  /** Ends the program with a multiply by a solved constant, and then with so many right shifts. */
  private boolean tryMultipliers(int program, int shifts) {
    int[] expected = tests.expected;
    if (expected == null
        || !(shifts == 0 ? problem.last() : problem.operations()).contains(Instruction.MUL)) {
      return false;
    }
    MultiplierSolver solver = new MultiplierSolver(bank.outputs(program), expected);
    if (shifts == 0) {
      return solver.solve(0).stream().anyMatch(multiplier -> tryWhole(times(program, multiplier)));
    }
    for (Instruction shift : List.of(Instruction.USHR, Instruction.SHR)) {
      for (int count = 1; count < 32 && problem.last().contains(shift); count++) {
        OptionalInt multiplier =
            tests.canEnd(shift, bank.outputs(bank.shiftCounts[count - 1]), true)
                ? solver.solve(count)
                : OptionalInt.empty();
        if (multiplier.isPresent()
            && tryWhole(
                Program.of(
                    shift, times(program, multiplier.getAsInt()), Program.constant(count)))) {
          return true;
        }
      }
    }
    return false;
  }

  private Program times(int program, int multiplier) {
    return Program.of(Instruction.MUL, bank.program(program), Program.constant(multiplier));
  }

  private boolean tryWhole(Program program) {
    return IntStream.range(0, tests.inputs.length)
            .allMatch(test -> tests.passes(test, program.apply(tests.inputs[test])))
        && survivor.test(program);
  }
}
