package io.magicdiv.core;

import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.target.Target;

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
