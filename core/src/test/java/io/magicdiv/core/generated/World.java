package io.magicdiv.core.generated;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Everything that a generated method can read or change, apart from its own class's fields. */
public final class World {
  static final int LENGTH = 1024;

  /** Enough for the trips of every form. */
  static final int LONG_LENGTH = 4200;

  private static final int[] ODD =
      new SplittableRandom(1).ints(LONG_LENGTH).map(x -> x >> x | 1).toArray();
  private static final int[] ANY = new SplittableRandom(2).ints(LONG_LENGTH).toArray();
  private static final ThreadLocal<World> CURRENT = new ThreadLocal<>();
  private static final int[] DIVISORS = {
    7, 7, 3, 10, 100, 300, 641, 1000, 65_537, 2_000_000_011, 1, 8, -5, -1, 0, Integer.MIN_VALUE
  };

  public int number;
  public long wide;
  public int[] ints;
  public int[] out;
  public int[] dividends;
  public int[] divisors;
  public int[] quotients;
  public byte[] bytes;
  public char[] chars;
  public World next;
  public World[] others;
  public long trace;

  /** The constructor that generated code calls, with a division in its argument. */
  public World(int number) {
    this.number = number;
  }

  static World random(SplittableRandom random) {
    World world = new World(divisor(random));
    world.wide = longDivisor(random);
    world.ints = random.ints(LENGTH).map(x -> x >> random.nextInt(4) * 8).toArray();
    world.ints[random.nextInt(LENGTH)] = Integer.MIN_VALUE;
    world.out = random.nextInt(4) == 0 ? world.ints : new int[random.nextInt(8) == 0 ? 40 : LENGTH];
    world.bytes = new byte[LENGTH];
    random.nextBytes(world.bytes);
    world.chars = new char[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      world.chars[i] = (char) random.nextInt();
    }
    world.next = random.nextInt(6) == 0 ? null : new World(divisor(random));
    world.others = new World[] {world, world, world.next, null};
    world.dividends = ANY.clone();
    world.divisors = ODD.clone();
    world.divisors[random.nextInt(LONG_LENGTH)] = divisor(random);
    world.quotients = random.nextInt(4) == 0 ? world.dividends : new int[LONG_LENGTH];
    CURRENT.set(world);
    return world;
  }

  static int divisor(SplittableRandom random) {
    return DIVISORS[random.nextInt(random.nextBoolean() ? 8 : DIVISORS.length)];
  }

  static long longDivisor(SplittableRandom random) {
    return random.nextBoolean() ? divisor(random) : random.nextLong() >> random.nextInt(40);
  }

  /** A callee that changes a divisor behind the loop's back. */
  public void note(long value) {
    trace = trace * 31 + value;
    number += (trace & 31) == 0 ? 2 : 0;
  }

  /** What a class's initialiser does to the world of the running method. */
  public static void disturb() {
    World world = CURRENT.get();
    world.number += 3;
    Arrays.setAll(world.ints, i -> world.ints[i] + 1);
    Arrays.setAll(world.out, i -> world.out[i] + 1);
  }

  /** Makes a caught exception, and where it was thrown, part of the outcome. */
  public static int describe(Throwable caught) {
    return String.valueOf(caught.getMessage()).replace(Trial.REWRITTEN, Trial.ORIGINAL).hashCode()
        + caught.getStackTrace()[0].getLineNumber();
  }

  String state() {
    return List.of(
            number,
            wide,
            trace,
            Arrays.hashCode(ints),
            Arrays.hashCode(out),
            Arrays.hashCode(quotients),
            Thread.holdsLock(this))
        .toString();
  }
}
