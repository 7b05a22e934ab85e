/**
 * What is known of a loop, in two kinds. A {@link io.magicdiv.core.loop.LoopModel} is a proof: it
 * says exactly what a trip does, so that trips can be run elsewhere. A {@link
 * io.magicdiv.core.loop.Guess} may be wrong, and is only ever tested or used to steer speed.
 */
@NullMarked
package io.magicdiv.core.loop;

import org.jspecify.annotations.NullMarked;
