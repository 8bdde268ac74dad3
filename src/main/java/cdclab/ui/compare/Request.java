package cdclab.ui.compare;

import cdclab.lab.compare.Outlook;
import cdclab.lab.compare.Scenario;
import cdclab.lab.compare.Specimen;
import java.util.function.Supplier;

/** What the form asks for. Settling the specimen can take a while, so that is left to the comparison's thread. */
record Request(Supplier<Specimen> specimen, Scenario scenario, Outlook outlook) {}
