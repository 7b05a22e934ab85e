/**
 * Sites and loops on the agent's thread. The {@link io.magicdiv.agent.live.Steward} answers their
 * bell, gives each its candidates, and enters it for a race. Afterwards it keeps the winners'
 * tables of divisors up to date.
 */
@NullMarked
package io.magicdiv.agent.live;

import org.jspecify.annotations.NullMarked;
