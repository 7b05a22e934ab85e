package io.magicdiv.agent.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetsTest {
  private static final int INT_QUOTIENT = 0;
  private static final int LONG_QUOTIENT = 8;
  private static final long HOUR = 3_600_000;

  @ParameterizedTest
  @CsvSource({
    "true, false, true, true",
    "true, true, true, false",
    "true, false, false, false",
    "false, false, true, false"
  })
  void testsTheSignOnlyOfALongThatWasNeverNegativeAndWhoseMissesAreHeard(
      boolean isLong, boolean sawNegative, boolean reportsMisses, boolean negativeMisses)
      throws Throwable {
    Target jvm = Target.hotSpot(17, Architecture.X86_64);
    int code = isLong ? LONG_QUOTIENT : INT_QUOTIENT;
    Stage stage = new Stage(new LiveSite(code, new Learner(jvm, false, Map.of(), null)), null, 0);
    MethodHandle divide =
        new Targets(
                MethodHandles.privateLookupIn(MagicDivSite.class, MethodHandles.lookup()),
                jvm,
                false)
            .of(code, new Choice(List.of(HOUR), 1, false, reportsMisses, 0, ""), sawNegative, stage)
            .handle();

    assertThat((long) divide.invokeExact(6 * HOUR - 1, HOUR)).isEqualTo(5);
    assertThat(stage.requested).isFalse();
    assertThat((long) divide.invokeExact(1 - 6 * HOUR, HOUR)).isEqualTo(-5);
    assertThat(stage.requested).isEqualTo(negativeMisses);
    assertThat(stage.missedNegative).isEqualTo(negativeMisses);
  }
}
