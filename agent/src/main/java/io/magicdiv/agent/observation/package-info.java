/** Counts what a site divides by, for live sites and for recorded profiles alike. */
@NullMarked
package io.magicdiv.agent.observation;

import org.jspecify.annotations.NullMarked;
