/**
 * What runs on the program's threads behind the hooks. The build moves it into a package of {@code
 * java.base} that is exported to the agent alone, where HotSpot honours its annotations.
 *
 * <p>Nothing here locks, waits, loads a class or allocates. A {@link
 * io.magicdiv.agent.runtime.Site} or a {@link io.magicdiv.agent.runtime.Loop} has a <em>form</em>,
 * which only the agent's thread changes. C2 takes the form for a constant and inlines it, so a site
 * whose form is the plain division compiles as if it had no hook. The interpreter and C1 call in
 * here instead: they divide as written, note what they see, and <em>ring</em> for the agent when
 * the site turns out to be hot. Threads may lose each other's notes, which only steer speed.
 */
@NullMarked
package io.magicdiv.agent.runtime;

import org.jspecify.annotations.NullMarked;
