package io.magicdiv.superopt;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.JavaSource;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tries longer and longer programs until one is proven or a limit is reached. */
public final class Search {
  public static final int MAX_LENGTH = 8;

  /** Up to this length, dropping programs with equal outputs loses no way of sharing a value. */
  private static final int EXHAUSTIVE_LENGTH = 4;

  private static final int INITIAL_TESTS = 32;
  private static final int COUNTEREXAMPLES_PER_PASS = 8;

  /** How a search ended. */
  public sealed interface Result permits Found, NotFound {}

  /** A program that is right on the whole domain, as a graph with the input {@code x}. */
  public record Found(Expr graph, int operations, Domain domain) implements Result {
    /** Returns a compilable method, with a comment on what was proven. */
    public String asJava() {
      String comment =
          String.format(
              Locale.ROOT,
              "// %d operation%s. Proven right on all %,d inputs in %s.\n",
              operations,
              operations == 1 ? "" : "s",
              domain.size(),
              domain);
      return comment
          + JavaSource.method(
              "static "
                  + graph.type().keyword()
                  + " f("
                  + (domain.floats() ? "float" : "int")
                  + " x)",
              graph);
    }
  }

  /**
   * No program was proven.
   *
   * @param limit what stopped the search
   * @param finishedLength the greatest length that was searched to its end, or -1
   */
  public record NotFound(String limit, int finishedLength) implements Result {
    public String describe() {
      String text = "no answer within the " + limit + "; ";
      if (finishedLength < 0) {
        return text + "nothing is ruled out";
      }
      text +=
          "with these operations and constants, every program of up to "
              + Math.min(finishedLength, EXHAUSTIVE_LENGTH)
              + " operations is ruled out";
      return finishedLength > EXHAUSTIVE_LENGTH
          ? text + ", and up to " + finishedLength + " all but some that share values"
          : text;
    }
  }

  private final Problem problem;
  private final Budget budget;
  private final Set<Integer> inputs = new LinkedHashSet<>();
  private final Set<Integer> counterexamples = new LinkedHashSet<>();
  private final Object judgeLock = new Object();
  private volatile boolean cancelled;
  private volatile int finishedLength = -1;
  private volatile String status = "starting";
  private volatile @Nullable Program candidate;
  private @Nullable Program proven;

  public Search(Problem problem, Budget budget) {
    this.problem = problem;
    this.budget = budget;
  }

  /**
   * Searches on all cores, and tells {@code progress} a few times a second what it is doing.
   *
   * @throws SpecificationException if the specification throws for an input
   */
  public Result run(Consumer<String> progress) {
    // The specification may never return, so it runs on a thread that can be left behind.
    FutureTask<Result> task = new FutureTask<>(this::search);
    Thread worker = new Thread(task, "search");
    worker.setDaemon(true);
    worker.start();
    long start = System.nanoTime();
    try {
      while (System.nanoTime() - start < budget.time().toNanos()) {
        worker.join(200);
        if (task.isDone()) {
          return task.get();
        }
        progress.accept(status + ", " + (System.nanoTime() - start) / 1_000_000_000 + " s");
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SpecificationException failure
          ? failure
          : new IllegalStateException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      cancelled = true;
    }
    return new NotFound("time limit", finishedLength);
  }

  private Result search() {
    Prover prover = new Prover(problem, this::checkDeadline);
    IntStream.of(problem.domain().sample(INITIAL_TESTS, problem.specification().literals()))
        .forEach(inputs::add);
    String limit = "length limit";
    try {
      while (proven == null && finishedLength < budget.maxLength()) {
        searchWithCurrentTests(prover);
      }
    } catch (Bank.FullException e) {
      limit = "memory limit";
    }
    Program answer = proven;
    if (answer == null) {
      status = "checking that the specification never throws";
      prover.exerciseSpecification();
      return new NotFound(limit, finishedLength);
    }
    Specification spec = problem.specification();
    Expr x =
        spec.takesFloat()
            ? Expr.input("x", NumberType.FLOAT).unary(Operator.TO_BITS, NumberType.INT)
            : Expr.input("x", NumberType.INT);
    Expr bits = answer.toExpr(x);
    return new Found(
        spec.givesFloat() ? Instruction.asFloat(bits) : bits, answer.length(), problem.domain());
  }

  /**
   * Returns early after a counterexample: the program that failed may have stood in for a right one
   * with the same outputs on the tests, so its length must be searched again with more tests.
   */
  private void searchWithCurrentTests(Prover prover) {
    inputs.addAll(counterexamples);
    counterexamples.clear();
    Tests tests = new Tests(problem.specification(), inputs);
    Bank bank = new Bank(tests.inputs, problem.constants(), budget.bytes());
    Enumerator enumerator = new Enumerator(bank, problem.operations());
    Pass pass =
        new Pass(
            problem,
            tests,
            bank,
            enumerator,
            this::checkDeadline,
            program -> judge(prover, program));
    for (int length = finishedLength + 1; length <= budget.maxLength(); length++) {
      while (bank.depth() < length - 2) {
        status = "storing programs of length " + (bank.depth() + 1);
        enumerator.storeNextLevel(this::checkDeadline);
      }
      status =
          "trying length "
              + length
              + " on "
              + inputs.size()
              + " tests, with "
              + bank.size()
              + " programs stored";
      pass.run(length);
      prove(prover);
      if (proven != null || !counterexamples.isEmpty()) {
        return;
      }
      finishedLength = length;
    }
  }

  private void prove(Prover prover) {
    Program program = candidate;
    candidate = null;
    if (program != null) {
      status = "proving a program of length " + program.length();
      OptionalInt wrong = prover.counterexample(program);
      wrong.ifPresent(counterexamples::add);
      proven = wrong.isEmpty() ? program : null;
    }
  }

  /** Returns whether the pass should stop: at a program worth proving, or if the tests are weak. */
  private boolean judge(Prover prover, Program program) {
    synchronized (judgeLock) {
      if (candidate != null || counterexamples.size() >= COUNTEREXAMPLES_PER_PASS) {
        return true;
      }
      if (counterexamples.stream()
          .anyMatch(x -> !problem.specification().accepts(x, program.apply(x)))) {
        return false;
      }
      OptionalInt wrong = prover.quickCounterexample(program);
      wrong.ifPresent(counterexamples::add);
      candidate = wrong.isEmpty() ? program : null;
      return wrong.isEmpty();
    }
  }

  private void checkDeadline() {
    if (cancelled) {
      throw new CancellationException();
    }
  }
}
