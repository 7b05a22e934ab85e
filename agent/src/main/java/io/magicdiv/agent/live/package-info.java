/**
 * Live sites at run time. A site <em>watches</em> its divisors for a while; a {@link
 * io.magicdiv.agent.live.Policy} then has it <em>specialised</em> for some of them, or lets it
 * <em>rest</em> as a plain division. A <em>miss</em> is a divisor that a specialised site does not
 * know. A miss, or the end of a pause, starts another <em>look</em>.
 */
@NullMarked
package io.magicdiv.agent.live;

import org.jspecify.annotations.NullMarked;
