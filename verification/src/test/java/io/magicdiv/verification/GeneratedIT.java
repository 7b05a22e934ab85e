package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs the core's generated programs under the agent, whose sites and loops get their candidates at
 * once in check mode.
 */
class GeneratedIT {
  @Test
  void methodsAndLoopsAgree() {
    run(300, 200);
  }

  @Test
  @Tag("generated")
  void manyMethodsAndLoopsAgree() {
    run(10_000, 6_000);
  }

  private static void run(int methods, int loops) {
    assertThat(count("GeneratedProgramsTest", "Rewritten", methods, ": checked"))
        .isGreaterThan(methods / 2);
    assertThat(count("ArrayLoopsTest", "K", loops, ": built")).isGreaterThan(loops / 10);
  }

  private static long count(String test, String className, int seeds, String state) {
    Jvm.Result result =
        Jvm.java(
            Jvm.agent("check,verbose,includes=" + className),
            "-DunderAgent=true",
            "-XX:-OmitStackTraceInFastThrow",
            "-cp",
            Jvm.path("../core/target/test-classes", System.getProperty("java.class.path")),
            "io.magicdiv.core.generated." + test,
            0,
            seeds);
    assertThat(
            result
                .err()
                .lines()
                .filter(
                    line ->
                        !line.matches(
                            "magicdiv: (rewrote|raced|live site|kernel|the report is full:) .*")))
        .isEmpty();
    assertThat(result.status()).isZero();
    return result.err().lines().filter(line -> line.contains(state)).count();
  }
}
