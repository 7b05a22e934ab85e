package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;

/**
 * The codes 0, 1 and 3 are {@code /}, {@code %} and floorMod on {@code int}; 8 more makes them
 * {@code long}.
 */
class SpecialiserTest {
  private static Specialiser specialiser(int code, int release) {
    return new Specialiser("Divider", code, Fixture.forTarget(release + " AVX2").target());
  }

  @ParameterizedTest
  @CsvSource({
    "0, 1000000, false",
    "3, 7, false",
    "8, 65536, false",
    "8, 65537, true",
    "11, 7, true"
  })
  void testsTheSignOnlyWhereThatShortensALongSequence(int code, long divisor, boolean gains) {
    assertThat(specialiser(code, 17).gainsWithoutSign(List.of(divisor, 1L << 40))).isEqualTo(gains);
  }

  @ParameterizedTest
  @CsvSource({
    "0, false, true",
    "1, false, false",
    "8, false, true",
    "9, false, true",
    "8, true, false"
  })
  void leavesAConstantToTheJitUnlessItKnowsBetter(int code, boolean withoutSign, boolean divides) {
    List<Integer> opcodes = new ArrayList<>();
    Fixture.edited(
        specialiser(code, 17).constant(3_600_000, withoutSign),
        (method, instruction) -> opcodes.add(instruction.getOpcode()));
    assertThat(opcodes.contains(Opcodes.IDIV) || opcodes.contains(Opcodes.LDIV)).isEqualTo(divides);
  }

  @ParameterizedTest
  @CsvSource({"0, 1, 64", "0, 16, 1024", "0, 17, 2048", "8, 100, 8192"})
  void aTableHoldsEachGeneralDivisorInARowOfItsOwn(int code, int count, int entries)
      throws ReflectiveOperationException {
    List<Long> general =
        LongStream.range(0, count).map(index -> 1_001 + 2 * index * index).boxed().toList();
    List<Long> wanted = new ArrayList<>(general);
    wanted.addAll(List.of(64L, -3L));
    Specialiser.Table table = specialiser(code, 17).table(wanted);
    assertThat(table.divisors).isEqualTo(general);
    assertThat(table.entries).hasSize(entries);
    Class<?> type = load(table);
    Method held = Fixture.method(type, "held");
    for (long d : general) {
      assertThat(held.invoke(null, 0, d)).isEqualTo(d);
      assertThat(held.invoke(null, 0, d + 1)).isNotEqualTo(d + 1);
      assertThat(Fixture.method(type, "divide").invoke(null, -1_000_000 * d, d))
          .isEqualTo(code == 0 ? (int) (-1_000_000 * d) / d : -1_000_000L);
    }
  }

  @Test
  void aDivisorThatCollidesIsLeftOutOfALargeTable() throws ReflectiveOperationException {
    Specialiser.Table table =
        specialiser(0, 17)
            .table(new SplittableRandom(1).longs(1_024, 1 << 20, 1 << 30).boxed().toList());
    assertThat(table.divisors).hasSizeBetween(1_005, 1_023);
    Method held = Fixture.method(load(table), "held");
    for (long d : table.divisors) {
      assertThat(held.invoke(null, 0, d)).isEqualTo(d);
    }
  }

  @Test
  void theGuardsValueIsZero() throws ReflectiveOperationException {
    Class<?> type =
        Fixture.load(
            Map.of(), "Divider", specialiser(0, 21).scalarGuard(List.of(7L), false, false));
    assertThat(Fixture.method(type, "zero").invoke(null, -1, 7)).isEqualTo(0L);
  }

  private static Class<?> load(Specialiser.Table table) throws ReflectiveOperationException {
    Class<?> type = Fixture.load(Map.of(), "Divider", table.classFile);
    Field entries = type.getDeclaredField(Specialiser.TABLE_FIELD);
    entries.setAccessible(true);
    entries.set(null, table.entries);
    return type;
  }
}
