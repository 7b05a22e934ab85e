package io.magicdiv.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentOptionsTest {
  @Test
  void readsEveryOption() {
    AgentOptions options =
        AgentOptions.parse(
            "includes=a.*:b.?, excludes=a.Not*,verbose,check=true,report=r=1.json,dump=d,profile=p,");
    assertThat(Stream.of("a.x.Y", "b.C", "b.CC", "a.NotThis").filter(options.filter()::accepts))
        .containsExactly("a.x.Y", "b.C");
    assertThat(List.of(options.verbose(), options.check())).containsOnly(true);
    assertThat(List.of(options.report(), options.dump(), options.profile()))
        .map(Path::toString)
        .containsExactly("r=1.json", "d", "p");
    assertThat(List.of(options.live(), AgentOptions.parse("live=false").live()))
        .containsExactly(true, false);
    assertThat(
            Stream.of("q.B", "p.App", "p.Other")
                .filter(AgentOptions.parse("excludes=q.B,p.App,verbose").filter()::accepts))
        .containsExactly("p.Other");
    assertThat(AgentOptions.parse("").filter().accepts("any.Thing")).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          verbos=true          # unknown option 'verbos'
          verbose=yes          # option 'verbose' must be true or false, not 'yes'
          report               # option 'report' needs a value
          dump=a,dump=b        # option 'dump' is given twice
          record=a,profile=b   # option 'record' rewrites nothing, so it cannot go with 'profile'
          """)
  void namesABadOptionAndTheValidOnes(String text, String problem) {
    assertThatThrownBy(() -> AgentOptions.parse(text))
        .hasMessage(
            problem
                + "; valid options are includes, excludes, verbose, report, dump, check, record, profile, live, interval");
  }
}
