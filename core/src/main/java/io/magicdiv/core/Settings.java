package io.magicdiv.core;

import io.magicdiv.core.planning.Target;
import io.magicdiv.core.profile.Profile;

/**
 * What to rewrite for.
 *
 * @param checked whether each rewritten site also runs the original instruction and compares
 */
public record Settings(Target target, Profile profile, boolean checked) {
  public static Settings of(Target target) {
    return new Settings(target, Profile.empty(), false);
  }
}
