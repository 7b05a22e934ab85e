package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.code_intelligence.jazzer.mutation.annotation.NotNull;
import io.magicdiv.agent.AgentOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("fuzz")
class OptionsFuzzIT {
  @ValueSource(
      strings = {
        "includes=a.*:b?,excludes=*x*,verbose=true,report=r,dump=d,check,profile=p",
        "record=r"
      })
  @Timeout(30)
  @FuzzTest(maxDuration = "30s")
  void optionsParseOrFailInOneLine(@NotNull String text) {
    try {
      AgentOptions options = AgentOptions.parse(text);
      assertThat(options.filter().accepts("a.b.Name") || text.contains("cludes")).isTrue();
    } catch (IllegalArgumentException e) {
      assertThat(e.getMessage()).contains("valid options are").doesNotContain("\n", "\r");
    }
  }
}
