package cdclab.engine.core;

import java.util.ResourceBundle;

/** The release number, which the build copies from {@code pom.xml}. */
public final class Version {
    public static final String NUMBER =
            ResourceBundle.getBundle("cdclab.engine.core.build").getString("version");

    private Version() {}
}
