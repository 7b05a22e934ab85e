/** What happens to a class as it loads under the agent: it gets hooks, with no analysis. */
@NullMarked
package io.magicdiv.core.hook;

import org.jspecify.annotations.NullMarked;
