package io.magicdiv.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "-XX:TieredStopAtLevel=1 -XX:TieredStopAtLevel=3, TieredStopAtLevel, 3",
    "-XX:+UseCompiler -UseCompiler, UseCompiler, false",
    "-DUseCompiler=false, UseCompiler, unset"
  })
  void theLastOptionCounts(String arguments, String flag, String value) {
    assertThat(new JvmOptions(List.of(arguments.split(" "))).flag(flag, "unset")).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "-agentlib:jdwp=server=y, true, true",
    "-Xrunjdwp:server=y, true, true",
    "-agentpath:/opt/libjdwp.so=server=y, true, true",
    "-agentpath:/opt/libprofiler.so=file=jdwp, false, true",
    "-javaagent:jdwp.jar, false, false"
  })
  void findsDebuggersAndNativeAgents(String argument, boolean debugger, boolean nativeAgent) {
    JvmOptions options = new JvmOptions(List.of(argument));
    assertThat(options.hasDebugger()).isEqualTo(debugger);
    assertThat(options.hasNativeAgent()).isEqualTo(nativeAgent);
  }
}
