package io.magicdiv.offline;

import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out how well a profile fits the classes that it is used on, and why not. */
public final class ProfileMatch {
  private final Profile profile;

  /** The recorded classes, by what shading leaves unchanged of their sites. */
  private final Map<String, String> recordedClasses = new HashMap<>();

  private long matched;
  private long stale;
  private @Nullable String relocation;

  public ProfileMatch(Profile profile) {
    this.profile = profile;
    profile
        .sites()
        .forEach(site -> recordedClasses.put(withoutPackage(site.key()), site.key().className()));
  }

  public void add(SiteReport site) {
    matched += site.profile() == null ? 0 : 1;
    stale += site.staleProfile() ? 1 : 0;
    String recorded = recordedClasses.get(withoutPackage(site.key()));
    if (relocation == null && recorded != null && !profile.covers(site.key().className())) {
      relocation = recorded + " is " + site.key().className() + " here";
    }
  }

  /** Returns a sentence for each way in which the profile misses the classes. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    if (stale > 0) {
      problems.add(
          "Ignored the profile at "
              + Words.count(stale, "division")
              + " whose method has changed since it was recorded, or was changed then by another agent. Record it again.");
    }
    if (relocation != null) {
      problems.add(
          "The profile misses classes that shading has relocated: "
              + relocation
              + ". Record it on the shaded jar.");
    }
    if (problems.isEmpty() && matched == 0 && !profile.sites().isEmpty()) {
      problems.add(
          "The profile matches none of these classes. It was recorded on others, such as "
              + profile.sites().get(0).key().className()
              + ".");
    }
    return problems;
  }

  private static String withoutPackage(SiteKey key) {
    return String.join(
        "/",
        key.className().substring(key.className().lastIndexOf('.') + 1),
        key.methodName(),
        key.code());
  }
}
