package io.magicdiv.agent.live;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.core.Specialiser;
import io.magicdiv.core.target.Target;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashSet;
import java.util.List;

/**
 * Builds the method handle for a choice. Each guard is a {@code guardWithTest}, which keeps a
 * profile of its own: C2 compiles a side that was never taken as a trap, however young the code is.
 */
final class Targets {
  private static final MethodType DIVISION =
      MethodType.methodType(long.class, long.class, long.class);

  /** The JDK inlines a guard's side after 30 calls, and finishes compiling a handle after 127. */
  private static final int WARM_UP_CALLS = 140;

  private final MethodHandles.Lookup hook;
  private final Target jvm;
  private final boolean checked;
  private final MethodHandle asWritten;
  private final MethodHandle equal;
  private final MethodHandle isNegative;
  private final MethodHandle miss;
  private final MethodHandle check;

  /**
   * A handle, and the divisors that it is fast for.
   *
   * @param servesAll whether those include all that the last look saw
   */
  record Specialised(MethodHandle handle, List<Long> divisors, boolean servesAll) {}

  Targets(MethodHandles.Lookup hook, Target jvm, boolean checked)
      throws ReflectiveOperationException {
    this.jvm = jvm;
    this.hook = hook;
    this.checked = checked;
    asWritten =
        hook.findStatic(MagicDivSite.class, "asWritten", DIVISION.appendParameterTypes(int.class));
    equal =
        hook.findStatic(
            MagicDivSite.class,
            "equal",
            MethodType.methodType(boolean.class, int.class, long.class, long.class));
    isNegative =
        hook.findStatic(
            MagicDivSite.class, "isNegative", MethodType.methodType(boolean.class, long.class));
    miss =
        MethodHandles.lookup()
            .findStatic(LiveSite.class, "miss", DIVISION.insertParameterTypes(0, Stage.class));
    check =
        MethodHandles.lookup()
            .findStatic(
                LiveSite.class, "check", DIVISION.insertParameterTypes(0, int.class, long.class));
  }

  /** Returns the target for a site; its misses, if it reports them, end the stage. */
  Specialised of(int code, Choice choice, boolean sawNegative, Stage stage) throws Throwable {
    MethodHandle plain = MethodHandles.insertArguments(asWritten, 2, code);
    if (choice.divisors().isEmpty()) {
      return new Specialised(plain, List.of(), true);
    }
    Specialiser specialiser =
        new Specialiser(MagicDivSite.class.getName().replace('.', '/') + "$Divider", code, jvm);
    MethodHandle isDivisor =
        MethodHandles.dropArguments(MethodHandles.insertArguments(equal, 0, code), 1, long.class);
    List<Long> inUse = choice.divisors().subList(0, choice.inUse());
    Specialiser.Table table = choice.table() ? specialiser.table(choice.divisors()) : null;
    List<Long> served = table == null ? choice.divisors() : table.divisors;
    boolean servesAll = new HashSet<>(served).containsAll(inUse);
    boolean reportsMisses = choice.reportsMisses() && servesAll;
    MethodHandle otherwise = reportsMisses ? miss.bindTo(stage) : plain;
    // Only a miss would show that signs had begun to vary, and that their guard was mispredicted.
    boolean withoutSign =
        table == null && reportsMisses && !sawNegative && specialiser.gainsWithoutSign(served);
    byte[] scalarGuard = specialiser.scalarGuard(served, table != null, withoutSign);
    MethodHandle handle = otherwise;
    if (table != null) {
      handle = lookingUp(table, isDivisor, code, otherwise);
    } else {
      for (int index = served.size() - 1; index >= 0; index--) {
        long divisor = served.get(index);
        MethodHandle divide =
            scalarGuard != null && specialiser.guardMayFold()
                ? MethodHandles.dropArguments(
                    MethodHandles.insertArguments(plain, 1, divisor), 1, long.class)
                : divider(
                    hook.defineHiddenClass(specialiser.constant(divisor, withoutSign), true), code);
        handle =
            MethodHandles.guardWithTest(
                MethodHandles.insertArguments(isDivisor, 0, divisor), divide, handle);
      }
    }
    handle = withoutSign ? MethodHandles.guardWithTest(isNegative, otherwise, handle) : handle;
    handle =
        scalarGuard == null
            ? handle
            : MethodHandles.guardWithTest(isZero(scalarGuard), handle, plain);
    for (long divisor : table == null ? inUse : served.subList(0, Math.min(served.size(), 1))) {
      warmUp(handle, divisor);
    }
    if (!reportsMisses) {
      warmUp(handle, -1);
    }
    return new Specialised(handle, served, servesAll);
  }

  private MethodHandle lookingUp(
      Specialiser.Table table, MethodHandle isDivisor, int code, MethodHandle otherwise)
      throws Throwable {
    MethodHandles.Lookup type = hook.defineHiddenClass(table.classFile, true);
    type.findStaticSetter(type.lookupClass(), Specialiser.TABLE_FIELD, long[].class)
        .invokeExact(table.entries);
    MethodHandle isHeld =
        MethodHandles.foldArguments(
            isDivisor, type.findStatic(type.lookupClass(), "held", DIVISION));
    return MethodHandles.guardWithTest(isHeld, divider(type, code), otherwise);
  }

  private MethodHandle isZero(byte[] scalarGuard) throws ReflectiveOperationException {
    MethodHandles.Lookup type = hook.defineHiddenClass(scalarGuard, true);
    return MethodHandles.filterReturnValue(
        type.findStatic(type.lookupClass(), "zero", DIVISION),
        MethodHandles.insertArguments(equal, 0, 0, 0L));
  }

  private MethodHandle divider(MethodHandles.Lookup type, int code)
      throws ReflectiveOperationException {
    MethodHandle divide = type.findStatic(type.lookupClass(), "divide", DIVISION);
    return checked
        ? MethodHandles.foldArguments(MethodHandles.insertArguments(check, 0, code), divide)
        : divide;
  }

  private static void warmUp(MethodHandle handle, long divisor) throws Throwable {
    long x = 0;
    for (int call = 0; call < WARM_UP_CALLS; call++) {
      x = (long) handle.invokeExact(x, divisor);
    }
  }
}
