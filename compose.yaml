services:
  gritbot:
    build: .
    # With --hold, a refused token leaves the container unhealthy instead of restarting it for ever.
    command: [run, --hold]
    env_file: .env
    environment:
      GRITBOT_DATA: /data
    volumes:
      - data:/data
    restart: unless-stopped
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
