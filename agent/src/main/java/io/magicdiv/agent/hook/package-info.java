/**
 * The one class that rewritten code calls. The build moves it to {@code java.lang}, where every
 * loader and module finds it, and turns the annotations here into the JDK's own, which HotSpot
 * honours there.
 */
@NullMarked
package io.magicdiv.agent.hook;

import org.jspecify.annotations.NullMarked;
