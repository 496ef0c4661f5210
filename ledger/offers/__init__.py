"""All that a viewer can do now, as offers. Each is worked out only when it is asked for."""
