import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints what a program can notice about its own divisions, other than their speed. */
public class Observables implements Serializable {
  static final StringBuilder EVENTS = new StringBuilder();
  static final int[] DIVISORS = {7, 1, 64, -1, -9, 1009, Integer.MAX_VALUE, Integer.MIN_VALUE, 0};
  static final int[] INTS = IntStream.range(0, 5000).map(i -> i * 0x9E3779B1).toArray();

  int width = 3;
  Observables next;
  final int[] out = new int[INTS.length];

  static class Lazy {
    static int divisor = announce();

    static int announce() {
      EVENTS.append("initialised;");
      return 11;
    }
  }

  void map(int d) {
    for (int i = 0; i < out.length; i++) {
      out[i] = INTS[i] / d;
    }
  }

  void varying(int d) {
    int[] divisors = IntStream.of(INTS).map(x -> x >> 20 | 1).toArray();
    divisors[4321] = d;
    int[] dividends = INTS;
    for (int i = 0; i < dividends.length; i++) {
      out[i] = dividends[i] % divisors[i];
    }
  }

  void changingField(int d) {
    for (int i = 0; i < out.length; i++) {
      out[i] = (int) Math.floorMod(INTS[i] * 0x1234_5678_9L, (long) width);
      resize(i, d);
    }
  }

  void resize(int i, int d) {
    width = i == 2500 ? d : i == 0 ? 3 : width;
  }

  void nullOwner(int d) {
    for (int i = 0; i < out.length; i++) {
      out[i] = i;
      out[i] = i / next.width + d;
    }
  }

  void nullElement(int d) {
    int[][] rows = {INTS, INTS, null};
    for (int i = 0; i < 100; i++) {
      out[i] = rows[i % d].length;
    }
  }

  void lockedAndCaught(int d) {
    synchronized (this) {
      try {
        for (int i = 0; i < out.length; i++) {
          out[i] = Integer.remainderUnsigned(INTS[i], d) + INTS[i] % 10;
        }
      } finally {
        out[0]++;
      }
    }
  }

  void digits(int d) {
    for (int i = 0; i < out.length; i++) {
      out[i] = digitSum((long) INTS[i] << 20, d);
    }
  }

  static int digitSum(long number, long radix) {
    int sum = 0;
    for (int count = 0; number != 0 && count < 9; count++, number /= radix) {
      sum += (int) (number % radix);
    }
    return sum;
  }

  void initialisation(int d) {
    for (int i = 0; i < 1000; i++) {
      out[i] = d == 1009 && i > 500 ? i / Lazy.divisor : EVENTS.length();
    }
  }

  public static void main(String[] args) {
    Observables it = new Observables();
    for (IntConsumer loop :
        new IntConsumer[] {
          it::map, it::varying, it::changingField, it::nullOwner, it::nullElement,
          it::lockedAndCaught, it::digits, it::initialisation
        }) {
      for (int d : DIVISORS) {
        try {
          for (int round = 0; round < 30; round++) {
            loop.accept(d);
          }
        } catch (RuntimeException e) {
          e.printStackTrace();
        }
        System.out.println(d + " " + Arrays.hashCode(it.out) + " " + EVENTS);
      }
    }
    System.out.println(ObjectStreamClass.lookup(Observables.class).getSerialVersionUID());
    Stream.of(Observables.class.getDeclaredMethods(), Observables.class.getDeclaredFields())
        .flatMap(Stream::of)
        .map(Object::toString)
        .sorted()
        .forEach(System.out::println);
  }
}
