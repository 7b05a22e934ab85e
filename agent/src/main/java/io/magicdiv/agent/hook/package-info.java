/**
 * What rewritten code calls. The build moves it to {@code java.lang}, where every loader and module
 * finds it. Any class may call these methods, so each is harmless for any arguments.
 */
@NullMarked
package io.magicdiv.agent.hook;

import org.jspecify.annotations.NullMarked;
