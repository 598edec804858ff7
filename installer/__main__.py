from installer.command import main

raise SystemExit(main())
