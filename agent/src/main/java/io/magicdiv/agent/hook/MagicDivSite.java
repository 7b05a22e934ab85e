package io.magicdiv.agent.hook;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A division, or a loop, that reports to the agent. Rewritten code passes a constant <em>code</em>:
 * the site's number, above four bits for the width, the rounding, and quotient or remainder. From
 * that the JIT folds the site and its target, and discards its code when the target changes.
 *
 * <p>A site comes into being when it first runs. Until it is specialised no method handle is
 * invoked, so a site that runs a few times costs one small object.
 */
public abstract class MagicDivSite extends MutableCallSite {
  /** Numbers are handed out, and taken back, in blocks of this many. */
  public static final int BLOCK_SIZE = 16;

  public static final int BLOCKS = 1 << 16;

  /** A target that is never invoked: the site observes its operands, and divides as written. */
  protected static final MethodHandle WATCHING = marker("max");

  /** A target that is never invoked: the site only divides as written. */
  protected static final MethodHandle RESTING = marker("min");

  /** A target that is never invoked: the site is a loop, and has its kernel. */
  protected static final MethodHandle BUILT = marker("addExact");

  /**
   * Executions that go unobserved once the heap has been full. Each try would cost a collection.
   */
  private static final long FIRST_PAUSE = 1 << 24;

  private static final boolean HAS_UNSIGNED_INTRINSICS = Runtime.version().feature() >= 19;
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  @Stable
  private static final @Nullable MagicDivSite[] @Nullable [] SITES = new MagicDivSite[BLOCKS][];

  private static @Nullable BiFunction<Integer, @Nullable String, MagicDivSite> factory;

  private static long pause = FIRST_PAUSE;
  private static long unobserved;

  @Stable protected final int code;

  /** For a loop: its hash, and then its kernel. Neither changes once it is set. */
  @Stable protected int fingerprint;

  @Stable protected @Nullable MagicDivLoop kernel;

  /** For a loop: what it enters while it is watched. */
  protected @Nullable MagicDivLoop watcher;

  /** For a loop: what it enters in place of that while its kernel is on trial. */
  protected volatile @Nullable MagicDivLoop onTrial;

  protected MagicDivSite(int code) {
    super(WATCHING);
    this.code = code;
  }

  /** Notes a division that is about to run. */
  protected void observe(long x, long d) {}

  /** Notes that the loop, or the one around the division, is being entered. */
  protected void observeEntry() {}

  /** Notes what a kernel that is on trial has returned, and after how long. */
  protected void observeKernel(int result, long nanos) {}

  /** Returns the number in a site's code. */
  @Hidden
  @ForceInline
  public static int number(int code) {
    return code << 3 >>> 7;
  }

  /** Sets what makes sites from their code and key, and returns this class's lookup; once only. */
  public static synchronized MethodHandles.Lookup install(
      BiFunction<Integer, @Nullable String, MagicDivSite> sites) {
    if (factory != null) {
      throw new IllegalStateException("already installed");
    }
    factory = sites;
    return MethodHandles.lookup();
  }

  /** Forgets the sites of classes that have been unloaded. */
  public static synchronized void release(int block) {
    SITES[block] = null;
  }

  /** Returns the result of a live {@code int} site, whose divisor is not zero. */
  @Hidden
  @ForceInline
  public static long divide(int x, int d, int code) throws Throwable {
    return MagicDivGate.GATES[(MagicDivGate.unknown & 1) >> 1].divide(x, d, code);
  }

  /** Returns the result of a live site, whose divisor is not zero. */
  @Hidden
  @ForceInline
  public static long divide(long x, long d, int code) throws Throwable {
    return MagicDivGate.GATES[(MagicDivGate.unknown & 1) >> 1].divide(x, d, code);
  }

  @Hidden
  @ForceInline
  @SuppressWarnings("ReferenceEquality")
  static long dispatch(long x, long d, int code) throws Throwable {
    MagicDivSite site = find(code);
    MethodHandle target = site == null ? WATCHING : site.getTarget();
    if (target == WATCHING) {
      watch(x, d, code);
    } else if (target != RESTING) {
      return (long) target.invokeExact(x, d);
    }
    return asWritten(x, d, code);
  }

  @Hidden
  @DontInline
  private static void watch(long x, long d, int code) {
    record(x, d, code, null);
  }

  /** Notes a division in a training run. */
  @Hidden
  @ForceInline
  public static void record(long x, long d, int code, @Nullable String key) {
    try {
      MagicDivSite site = observer(code, key);
      if (site != null) {
        site.observe(x, d);
      }
    } catch (OutOfMemoryError e) {
      pause();
    } catch (StackOverflowError e) {
      // The division itself needs no stack, so it goes on unobserved.
    }
  }

  /** Notes, in a training run, an entry of the loop around a division. */
  @Hidden
  @ForceInline
  public static void enter(int code, String key) {
    try {
      MagicDivSite site = observer(code, key);
      if (site != null) {
        site.observeEntry();
      }
    } catch (OutOfMemoryError e) {
      pause();
    } catch (StackOverflowError e) {
      // The division itself needs no stack, so it goes on unobserved.
    }
  }

  /** Returns the site, which may be new, or null while nothing is observed. */
  @Hidden
  @ForceInline
  static @Nullable MagicDivSite observer(int code, @Nullable String key) {
    if (unobserved > 0) {
      unobserved--;
      return null;
    }
    MagicDivSite site = find(code);
    return site == null ? create(code, key) : site;
  }

  @Hidden
  @ForceInline
  static void pause() {
    unobserved = pause;
    pause = Math.min(8 * pause, 1L << 40);
  }

  /**
   * The code is compared in case a tool has copied a class into another loader, where its numbers
   * mean nothing.
   */
  @Hidden
  @ForceInline
  static @Nullable MagicDivSite find(int code) {
    MagicDivSite site = numbered(number(code));
    return site != null && site.code == code ? site : null;
  }

  /** Returns the site with the number, if it has run. */
  @Hidden
  @ForceInline
  protected static @Nullable MagicDivSite numbered(int number) {
    @Nullable MagicDivSite[] block = SITES[number / BLOCK_SIZE];
    return block == null ? null : block[number % BLOCK_SIZE];
  }

  @Hidden
  @DontInline
  private static MagicDivSite create(int code, @Nullable String key) {
    MagicDivSite fresh = Objects.requireNonNull(factory).apply(code, key);
    int number = number(code);
    synchronized (MagicDivSite.class) {
      @Nullable MagicDivSite[] block = SITES[number / BLOCK_SIZE];
      if (block == null) {
        block = new MagicDivSite[BLOCK_SIZE];
        SITES[number / BLOCK_SIZE] = block;
      }
      if (block[number % BLOCK_SIZE] == null) {
        block[number % BLOCK_SIZE] = fresh;
      }
    }
    return fresh;
  }

  /**
   * Returns what the original instruction does. The JIT would not always inline Math's methods from
   * here.
   */
  @Hidden
  @ForceInline
  protected static long asWritten(long x, long d, int code) {
    return (code & 8) == 0
        ? asWritten((int) x, (int) d, code)
        : switch (code & 7) {
          case 0 -> x / d;
          case 1 -> x % d;
          case 2, 4 -> {
            long q = x / d;
            yield roundsAway(x ^ d, code) && q * d != x ? q + step(code) : q;
          }
          case 3, 5 -> {
            long r = x % d;
            yield roundsAway(x ^ d, code) && r != 0 ? r - step(code) * d : r;
          }
          case 6 -> HAS_UNSIGNED_INTRINSICS ? Long.divideUnsigned(x, d) : divideUnsigned(x, d);
          default ->
              HAS_UNSIGNED_INTRINSICS ? Long.remainderUnsigned(x, d) : x - divideUnsigned(x, d) * d;
        };
  }

  @Hidden
  @ForceInline
  private static int asWritten(int x, int d, int code) {
    return switch (code & 7) {
      case 0 -> x / d;
      case 1 -> x % d;
      case 2, 4 -> {
        int q = x / d;
        yield roundsAway(x ^ d, code) && q * d != x ? q + step(code) : q;
      }
      case 3, 5 -> {
        int r = x % d;
        yield roundsAway(x ^ d, code) && r != 0 ? r - step(code) * d : r;
      }
      case 6 ->
          HAS_UNSIGNED_INTRINSICS
              ? Integer.divideUnsigned(x, d)
              : (int) ((x & LOW_HALF) / (d & LOW_HALF));
      default ->
          HAS_UNSIGNED_INTRINSICS
              ? Integer.remainderUnsigned(x, d)
              : (int) ((x & LOW_HALF) % (d & LOW_HALF));
    };
  }

  /**
   * Twice the quotient of half the dividend is at most 1 too small. A divisor from 2^63 on goes in
   * once or not at all.
   */
  @Hidden
  @ForceInline
  private static long divideUnsigned(long x, long d) {
    long estimate = d < 0 ? 0 : (x >>> 1) / d << 1;
    long rest = x - estimate * d;
    long fallsShort = (~rest & d | ~(rest ^ d) & rest - d) >> 63;
    return estimate + 1 + fallsShort;
  }

  /** Returns -1 for rounding down, and 1 for rounding up. */
  @Hidden
  @ForceInline
  private static int step(int code) {
    return (code & 6) - 3;
  }

  @Hidden
  @ForceInline
  private static boolean roundsAway(long signs, int code) {
    return step(code) < 0 ? signs < 0 : signs >= 0;
  }

  /**
   * The test of a specialised site's guard, in the site's own width. From a plain comparison C2
   * would learn the divisor, and might then vectorise a later loop that is not ready for it.
   */
  @Hidden
  @ForceInline
  protected static boolean equal(int code, long a, long b) {
    return (code & 8) == 0 ? ((int) a ^ (int) b) == 0 : (a ^ b) == 0;
  }

  /** The test of a guard on the dividend. */
  @Hidden
  @ForceInline
  protected static boolean isNegative(long x) {
    return x < 0;
  }

  private static MethodHandle marker(String name) {
    try {
      return MethodHandles.publicLookup()
          .findStatic(Math.class, name, MethodType.methodType(long.class, long.class, long.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
