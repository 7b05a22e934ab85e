/** What a training run saw at each division. A profile steers speed, never results. */
@NullMarked
package io.magicdiv.core.profile;

import org.jspecify.annotations.NullMarked;
