/**
 * One class for each way to go faster. Given a site, each <em>proposes</em> a plan with its
 * expected saving, or a reason; it knows nothing of the others, and changes nothing.
 */
@NullMarked
package io.magicdiv.core.strategy;

import org.jspecify.annotations.NullMarked;
