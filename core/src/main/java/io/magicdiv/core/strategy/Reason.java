package io.magicdiv.core.strategy;

import java.util.Locale;

/** Why a division is left alone, and what its author could change. */
public enum Reason implements Proposal {
  JIT_HANDLES_LITERAL("The JIT's own code for this constant is as fast. Nothing to change."),
  DIVISOR_NOT_POSITIVE(
      "The divisor is zero, negative or past MAX_VALUE. Divide by a positive one."),
  NOT_IN_LOOP("No loop in this method repeats it. Use the agent, which learns the divisor."),
  COMPUTED_ONCE("Neither operand changes in the loop, so the JIT divides once. Nothing to change."),
  DIVISOR_VARIES(
      "The divisor changes from trip to trip. If it does not, copy it to a local before the loop;"
          + " if it takes few values, use the agent."),
  DIVISOR_UNAVAILABLE(
      "Reading the divisor before the loop could throw or initialise a class."
          + " Copy it to a local before the loop."),
  UNCOUNTED_LOOP(
      "The loop has no counter, or can end early, so preparing the divisor might not pay."
          + " Use a counted loop, or the agent."),
  TRIPS_UNAVAILABLE("The loop's bound cannot be read before it starts. Copy the bound to a local."),
  SHORT_LOOP(
      "The loop runs too few times to repay preparing the divisor. Divide in larger batches."),
  LOOP_HAS_CALLS(
      "The loop calls, allocates or locks, and that work may hide a 32-bit division."
          + " Divide in a loop of its own."),
  BUSY_LOOP("The divider already overlaps the loop's other work. Divide in a loop of its own."),
  LOOP_ENTRY(
      "The loop starts inside an expression, or at a try block that leads back into it."
          + " Start it with its test, as a statement."),
  NULL_MESSAGE(
      "A NullPointerException could quote this call, or a parameter that its loop changes, as an array index. Use a local for it."),
  RECURSIVE_METHOD(
      "The method may be part of a recursion, whose depth a larger frame would lower. Move the division, or its loop, to a method that calls nothing."),
  CONSTANT_CALLER(
      "A caller passes a constant, which the JIT reduces once it inlines the method. Nothing to change."),

  INLINING_LIMIT(
      "The method would grow past 35 or 325 bytes, and the JIT would inline it less."
          + " Move the division, or its loop, to a method of its own."),
  METHOD_TOO_LARGE(
      "The method is, or would become, too large for the JIT or for its frame. Split it."),
  OVER_BUDGET("Analysing the method, or its class, would take too long. Split it."),
  UNKNOWN_ATTRIBUTE(
      "The code carries an attribute that would go stale, as from javac -Xjcov. Compile without it."),
  LOADER_REFUSES(
      "The class's loader refuses a class of java.lang that the new code would call. Let it load that package."),
  CONSTANT_POOL_FULL("The class has no room for more constants. Split it."),
  UNSUPPORTED_FLOW(
      "The method has subroutines, a loop with several entries, or dead code that enters live code."
          + " Move the loop to a method of its own."),
  UNREACHABLE("The division can never run. Nothing to change."),
  RELEASE_TOO_OLD(
      "The oldest Java release that must run this class lacks a method that is needed."
          + " Name a newer release."),
  CRYPTOGRAPHY(
      "It is in a cryptography library, whose time must not depend on its data. To rewrite it anyway, name its package in includes."),
  DEBUGGER("A debugger is attached, and must see every trip of every loop. Run without it."),
  NO_OPTIMISING_JIT("Without an optimising compiler the sequences are slower. Run with C2."),
  UNSUPPORTED_ARCHITECTURE("No sequence is known to win on this processor. Nothing to change."),
  ALREADY_REWRITTEN("The class has been rewritten before. Start from the original."),
  COLD("The recorded run hardly used it. Train with a workload that does."),
  TABLE_INDEX(
      "A table lookup hides a 32-bit remainder, and even a literal divisor is no faster there. Nothing to change."),
  MODULAR_PRODUCT(
      "The work around a modular product usually hides the divider, and even a literal modulus is then slower. Move it to a simple loop of its own."),
  MANY_DIVISORS("No eight divisors dominate in a predictable order. Nothing to change."),
  TOO_MANY_SITES("The agent has used up its share of the heap. Narrow it down with includes.");

  private final String advice;

  Reason(String advice) {
    this.advice = advice;
  }

  /** Returns the name that reports use. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String advice() {
    return advice;
  }
}
