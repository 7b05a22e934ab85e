/**
 * Decides, by timing the running program, which of a <em>contestant</em>'s forms is fastest.
 *
 * <p>A contestant is a site or a loop. Its <em>arms</em> are the code as written, which is number
 * 0, and its <em>candidates</em>. While it races, all its arms are in one compilation, and a store
 * to the {@link io.magicdiv.agent.race.Track} switches between them. In a <em>slice</em> one thread
 * runs one arm, and its progress is divided by the processor time that it took. A <em>round</em> is
 * a slice for each arm. All contestants switch together, so those in one loop do not hide each
 * other's gain.
 *
 * <p>Say that a loop calls {@code key / width}. The {@link io.magicdiv.agent.race.Referee} starts
 * the site when the {@link io.magicdiv.agent.race.Budget} allows a recompilation. Once C2's code
 * counts, the {@link io.magicdiv.agent.race.Stopwatch} times rounds of about two milliseconds.
 * After six that all show twice the speed, the {@link io.magicdiv.agent.race.Scoreboard} is sure,
 * and a second recompilation leaves only the winner.
 */
@NullMarked
package io.magicdiv.agent.race;

import org.jspecify.annotations.NullMarked;
