package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the programs in {@code src/test/hosts}. Where a kernel must be in place, check mode puts it
 * there, whatever a race would say on this machine.
 */
class NoHarmIT {
  @TempDir Path classes;

  private Path compile(String name) {
    Jvm.inProcess(
        "javac",
        "-g",
        "-nowarn",
        "-proc:none",
        "-d",
        classes,
        Path.of("src/test/hosts", name + ".java"));
    return classes;
  }

  @ParameterizedTest
  @CsvSource({
    "load, -1000, false",
    "retransform, -1000, false",
    "redefine, -1000, false",
    "hidden, -1000, true",
    "idle, 1000, true"
  })
  void aKernelRunsOnlyWhatALaterAgentHasLeftAlone(String mode, int element, boolean keepsKernel)
      throws IOException {
    Path jar = classes.resolve("second.jar");
    Path manifest =
        Files.writeString(
            classes.resolve("manifest"),
            "Premain-Class: SecondAgent\nCan-Retransform-Classes: true\nCan-Redefine-Classes: true\n");
    Jvm.inProcess(
        "jar",
        "cfm",
        jar,
        manifest,
        "-C",
        compile("SecondAgent"),
        "SecondAgent.class",
        "-C",
        classes,
        "SecondAgent$Work.class");
    String second = "-javaagent:" + jar + "=" + mode;
    String ours = Jvm.agent("check,verbose");
    for (List<String> agents : List.of(List.of(ours, second), List.of(second, ours))) {
      Jvm.Result result = Jvm.java(agents, "SecondAgent");
      assertThat(result.out().strip()).as(result.err()).isEqualTo("[" + element + "]");
      assertThat(result.err()).contains(": built");
      assertThat(result.err().contains("another agent has changed its method"))
          .isEqualTo(!keepsKernel);
    }
  }

  @Test
  void jacocosProbesFireWhenItComesAfter() throws IOException {
    Scenario scenario = new Scenario(classes);
    String jacoco =
        "-javaagent:"
            + Jvm.jars("org.jacoco.agent").get(0)
            + "=includes=app.*,destfile="
            + scenario.file("jacoco.exec");
    Jvm.Result result =
        Jvm.java(Jvm.agent("check,verbose"), jacoco, "-cp", scenario.compilePrinter(), "app.Main");
    assertThat(result.out().strip()).isEqualTo(Scenario.RESULT);
    assertThat(result.err())
        .contains("app.Work.sum:6: resting, as another agent has changed its method");
  }

  @ParameterizedTest
  @ValueSource(strings = {"verbose", "verbose,check"})
  void anOverflowInAHookSkipsNoFinallyBlock(String options) {
    Jvm.Result result =
        Jvm.java(
            Jvm.agent(options), "-cp", compile("FinallySkipped"), "FinallySkipped", "overflow");
    assertThat(result.out().strip()).endsWith(": 0");
    assertThat(result.err()).contains("rewrote FinallySkipped.counted");
  }

  @Test
  void aSystemLoaderThatLocksItselfIsNeverAskedForTheAgentsClasses() throws IOException {
    Path boot = Files.createDirectory(classes.resolve("boot"));
    Files.move(
        compile("SystemLoaderLock").resolve("SystemLoaderLock$Loader.class"),
        boot.resolve("SystemLoaderLock$Loader.class"));
    Jvm.Result result =
        Jvm.java(
            "-Djava.system.class.loader=SystemLoaderLock$Loader",
            "-Dapp=" + classes,
            "-Xlog:class+load",
            Jvm.agent(""),
            "-cp",
            boot,
            "SystemLoaderLock$Main",
            5);
    assertThat(result.out().lines())
        .contains("done")
        .filteredOn(line -> line.contains("magicdiv.agent.Agent "))
        .hasSize(1);
    assertThat(result.status()).isZero();
  }

  @ParameterizedTest
  @EnabledForJreRange(min = JRE.JAVA_21)
  @ValueSource(strings = {"", "check"})
  void aDivisionNeverUnmountsAVirtualThread(String options) {
    assertThat(
            Jvm.java(
                    "-XX:ActiveProcessorCount=4",
                    Jvm.agent(options),
                    "-cp",
                    compile("SpinHang"),
                    "SpinHang")
                .quietOutput())
        .isEqualTo("finished");
  }

  @Test
  void aKernelLetsACollectionThrough() {
    Jvm.Result result =
        Jvm.java(
            "-XX:+UseSerialGC",
            Jvm.agent("check,verbose,live=false"),
            "-cp",
            compile("Safepoint"),
            "Safepoint");
    assertThat(result.out().strip()).isEqualTo("interrupted");
    assertThat(result.err()).contains(": built");
  }

  @ParameterizedTest
  @EnabledForJreRange(max = JRE.JAVA_17)
  @ValueSource(strings = {"", "check"})
  void aDivisionNeedsNoHeap(String options) {
    assertThat(
            Jvm.java("-Xmx32m", Jvm.agent(options), "-cp", compile("FullHeap"), "FullHeap", "first")
                .quietOutput())
        .isEqualTo("no error");
  }

  @Test
  void failedLoadsLeaveTheHeapFlat() throws IOException {
    Files.delete(compile("FailedLoadLeak").resolve("FailedLoadLeak$Missing.class"));
    List<Integer> kilobytes =
        Jvm.java("-Xmx16m", Jvm.agent(""), "-cp", classes, "FailedLoadLeak")
            .quietOutput()
            .lines()
            .map(line -> Integer.valueOf(line.split(" ")[2]))
            .toList();
    assertThat(kilobytes).hasSize(5);
    // The cleaner may be some thousands of call sites behind.
    assertThat(kilobytes.get(4) - kilobytes.get(1)).isLessThan(2_000);
  }

  @Test
  void hotSitesTakeNoMetaspaceOfTheirOwn() {
    assertThat(
            Jvm.java(
                    "-XX:MaxMetaspaceSize=16m",
                    Jvm.agent(""),
                    "-cp",
                    compile("ManyHotSites"),
                    "ManyHotSites",
                    1200,
                    "keep")
                .quietOutput())
        .endsWith("1200");
  }

  @Test
  void everyBreakpointHits() {
    assertThat(
            Jvm.java("-cp", compile("Breakpoints"), "Breakpoints", Jvm.agent("check"))
                .quietOutput())
        .isEqualTo("2000 hits, the first with i = 0");
  }

  @ParameterizedTest
  @CsvSource({"-Xmixed, check", "-Xmixed, ''", "-Xint, ''"})
  void theHooksAreHarmlessToCall(String mode, String options) {
    assertThat(
            Jvm.java(mode, Jvm.agent(options), "-cp", compile("Intruder"), "Intruder")
                .quietOutput())
        .isEqualTo("[carry, divide, enter, narrowed, release, result, widened] 70929");
  }
}
