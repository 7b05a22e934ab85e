package io.magicdiv.bench.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogueTest {
  static Stream<String> twins() {
    return Catalogue.TWINS.stream().map(Work::name).filter(name -> name.contains("."));
  }

  @ParameterizedTest
  @MethodSource("twins")
  void aTwinComputesWhatItsOriginalDoes(String name) throws Exception {
    Data original = new Data(4096);
    Data twin = new Data(4096);
    Catalogue.named(name.substring(0, name.indexOf('.'))).job().run(original);
    Catalogue.named(name).job().run(twin);
    assertThat(twin.checksum())
        .isEqualTo(original.checksum())
        .isNotEqualTo(new Data(4096).checksum());
  }

  @Test
  void eachLibraryJobRepeatsItsResult() throws Exception {
    for (Work work : Catalogue.LIBRARIES) {
      assertThat(work.job().run(new Data(1)))
          .as(work.name())
          .isNotZero()
          .isEqualTo(work.job().run(new Data(1)));
    }
  }
}
