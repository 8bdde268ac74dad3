package cdclab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("cdclab");

    /** From the top down. */
    private static final List<List<String>> ROWS = List.of(
            List.of("cdclab"),
            List.of("cdclab.ui..", "cdclab.cli.."),
            List.of("cdclab.lesson.."),
            List.of("cdclab.lab.."),
            List.of("cdclab.engine"),
            List.of("cdclab.engine.system.."),
            List.of("cdclab.engine.sql.."),
            List.of("cdclab.engine.cdc.."),
            List.of("cdclab.engine.storage..", "cdclab.engine.agent.."),
            List.of("cdclab.engine.log.."),
            List.of("cdclab.engine.core.."));

    @Test
    void aPackageImportsOnlyFromRowsBelowItsOwn() {
        List<String> atOrAbove = new ArrayList<>(ROWS.get(0));
        for (List<String> row : ROWS.subList(1, ROWS.size())) {
            atOrAbove.addAll(row);
            for (String layer : row) {
                String[] forbidden =
                        atOrAbove.stream().filter(other -> !other.equals(layer)).toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage(layer)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .allowEmptyShould(true)
                        .check(CLASSES);
            }
        }
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("cdclab.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheWindowUsesJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("cdclab.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(CLASSES);
    }

    @Test
    void theEngineHasNoWallClockAndNoChanceOfItsOwn() {
        noClasses()
                .that()
                .resideInAPackage("cdclab.engine..")
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callMethod(UUID.class, "randomUUID")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Random.class, java.time.Clock.class, Instant.class, Thread.class)
                .check(CLASSES);
    }
}
